#pragma once

#include "CoreMinimal.h"
#include "Factories/Factory.h"
#include "CrumpleAssetFactory.generated.h"

/** Imports the files that `crumple cook` writes. */
UCLASS()
class UCrumpleAssetFactory : public UFactory
{
	GENERATED_BODY()

public:
	UCrumpleAssetFactory();

	virtual UObject* FactoryCreateBinary(UClass* InClass, UObject* InParent, FName InName,
		EObjectFlags Flags, UObject* Context, const TCHAR* Type, const uint8*& Buffer,
		const uint8* BufferEnd, FFeedbackContext* Warn) override;
};
