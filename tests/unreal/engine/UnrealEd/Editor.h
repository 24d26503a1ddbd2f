#pragma once

#include "UObject/Object.h"

class UEditorEngine : public UObject {
public:
    template <class T> T *GetEditorSubsystem() const;
};

extern UEditorEngine *GEditor;
