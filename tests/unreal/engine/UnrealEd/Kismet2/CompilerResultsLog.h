#pragma once

#include "CoreMinimal.h"

class FCompilerResultsLog {
public:
    template <class... A> void Warning(const TCHAR *Format, A... Arguments);
};
