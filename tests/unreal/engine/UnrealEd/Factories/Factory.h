#pragma once

#include "UObject/Object.h"

class FFeedbackContext;

class UFactory : public UObject {
public:
    UClass *SupportedClass;
    TArray<FString> Formats;
    uint32 bEditorImport : 1;

protected:
    uint32 bCreateNew : 1;

    virtual UObject *FactoryCreateBinary(UClass *InClass, UObject *InParent, FName InName,
                                         EObjectFlags Flags, UObject *Context, const TCHAR *Type,
                                         const uint8 *&Buffer, const uint8 *BufferEnd,
                                         FFeedbackContext *Warn);
};
