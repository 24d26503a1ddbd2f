#pragma once

#include "CoreMinimal.h"

template <class T> class TAutoConsoleVariable {
public:
    TAutoConsoleVariable(const TCHAR *Name, const T &DefaultValue, const TCHAR *Help);
    T GetValueOnGameThread() const;
};
