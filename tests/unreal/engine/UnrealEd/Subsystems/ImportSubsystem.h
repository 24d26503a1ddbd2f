#pragma once

#include "UObject/Object.h"

class UFactory;

class UImportSubsystem : public UObject {
public:
    void BroadcastAssetPreImport(UFactory *InFactory, UClass *InClass, UObject *InParent,
                                 const FName &Name, const TCHAR *Type);
    void BroadcastAssetPostImport(UFactory *InFactory, UObject *InCreatedObject);
};
