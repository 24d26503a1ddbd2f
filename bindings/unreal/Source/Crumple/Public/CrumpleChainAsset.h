#pragma once

#include "CoreMinimal.h"
#include "CrumpleAsset.h"
#include "CrumpleChainAsset.generated.h"

/** Bone chains that `crumple cook chain` made, such as a VRM's spring bones. */
UCLASS(BlueprintType, HideDropdown)
class CRUMPLE_API UCrumpleChainAsset : public UCrumpleAsset
{
	GENERATED_BODY()
};
