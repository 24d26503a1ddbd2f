#pragma once

#include "CoreMinimal.h"
#include "CrumpleFwd.h"
#include "Engine/DataAsset.h"
#include "CrumpleAsset.generated.h"

class UMaterialInterface;
class USkeletalMesh;
class UStaticMesh;

/** A bone that a cloth is skinned to. */
USTRUCT()
struct FCrumpleBone
{
	GENERATED_BODY()

	UPROPERTY()
	FName Name;

	UPROPERTY()
	int32 Parent = INDEX_NONE;

	/** In component space. */
	UPROPERTY()
	FTransform Bind;
};

/** Something cooked for Crumple: in the editor from a mesh, or by `crumple cook` and imported. */
UCLASS(Abstract, BlueprintType)
class CRUMPLE_API UCrumpleAsset : public UDataAsset
{
	GENERATED_BODY()

public:
	/** What each material slot shows, unless a component says otherwise. Cooking sets them. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Crumple")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** For the plugin's components, on the game thread. Null if it is not cooked, or is damaged. */
	std::shared_ptr<const Crumple::Asset> Load();

#if WITH_EDITORONLY_DATA
	/** How the last cook or import went. */
	UPROPERTY(VisibleAnywhere, Category = "Crumple")
	FString Status = TEXT("Not cooked");
#endif

#if WITH_EDITOR
	/** Cooks it from its source mesh. If that fails, it stays as it was. */
	UFUNCTION(CallInEditor, BlueprintCallable, Category = "Crumple")
	void Cook();

	/** Makes an asset of a file's kind, or refills the one that is there. Null if it cannot. */
	static UCrumpleAsset* Import(UObject* Outer, FName Name, EObjectFlags Flags,
		const uint8* Begin, const uint8* End);

	virtual void PostEditUndo() override;

protected:
	/** False if it fails, with the reason in the log. */
	virtual bool CookSource(Crumple::Cooked& Result);

	/** These read a source mesh, and note its materials for a cook that succeeds. */
	Crumple::Mesh ReadSource(const UStaticMesh* Source);
	Crumple::Mesh ReadSource(const USkeletalMesh* Source);
	int32 GetSourceMaterialCount() const { return SourceMaterials.Num(); }

private:
	void Store(const Crumple::Cooked& Result);
	void Reload();

	TArray<UMaterialInterface*> SourceMaterials;
#endif

private:
	UPROPERTY()
	TArray<uint8> Bytes;

	UPROPERTY()
	TArray<FVector2f> Uvs;

	UPROPERTY()
	TArray<int32> TriangleMaterials;

	UPROPERTY()
	TArray<FCrumpleBone> Bones;

	std::shared_ptr<const Crumple::Asset> Loaded;
};
