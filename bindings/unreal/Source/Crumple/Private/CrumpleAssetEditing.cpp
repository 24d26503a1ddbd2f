// Cooking and importing. They are in this module because it alone links the library.
#include "CrumpleAsset.h"

#if WITH_EDITOR

#include "Bridge/Cook.h"
#include "Bridge/Hooks.h"
#include "CrumpleChainAsset.h"
#include "CrumpleClothAsset.h"
#include "CrumpleConvert.h"
#include "CrumpleDestructibleAsset.h"
#include "CrumpleLevelAsset.h"
#include "CrumpleMeshComponent.h"
#include "CrumpleRagdollAsset.h"
#include "CrumpleReadCollision.h"
#include "CrumpleReadMesh.h"
#include "CrumpleSoftBodyAsset.h"
#include "Engine/SkeletalMesh.h"
#include "Engine/SkinnedAssetCommon.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "UObject/UObjectIterator.h"

namespace Crumple
{
static UClass* GetAssetClass(AssetKind Kind)
{
	switch (Kind)
	{
	case AssetKind::Cloth:
		return UCrumpleClothAsset::StaticClass();
	case AssetKind::Ragdoll:
		return UCrumpleRagdollAsset::StaticClass();
	case AssetKind::Chain:
		return UCrumpleChainAsset::StaticClass();
	case AssetKind::SoftBody:
		return UCrumpleSoftBodyAsset::StaticClass();
	case AssetKind::Destructible:
		return UCrumpleDestructibleAsset::StaticClass();
	default:
		return UCrumpleLevelAsset::StaticClass();
	}
}

static bool Take(std::optional<Cooked> Made, Cooked& Result)
{
	if (Made)
	{
		Result = std::move(*Made);
	}
	return Made.has_value();
}
} // namespace Crumple

UCrumpleAsset* UCrumpleAsset::Import(UObject* Outer, FName Name, EObjectFlags Flags,
	const uint8* Begin, const uint8* End)
{
	const Crumple::Cooked File{std::vector<uint8_t>(Begin, End), {}};
	const auto Checked = Crumple::Asset::load(File.bytes, {}, Crumple::ToUtf8(Name));
	if (!Checked)
	{
		return nullptr;
	}
	UClass* Class = Crumple::GetAssetClass(Checked->kind);
	UObject* Existing = FindObject<UObject>(Outer, *Name.ToString());
	if (Existing && Existing->GetClass() != Class)
	{
		Crumple::fail(Crumple::NameOf(*Existing), "it is of another kind, and stays as it is");
		return nullptr;
	}
	UCrumpleAsset* Asset = Existing ? Cast<UCrumpleAsset>(Existing)
									: NewObject<UCrumpleAsset>(Outer, Class, Name, Flags);
	Asset->Modify();
	Asset->Status = TEXT("Imported");
	Asset->Store(File);
	return Asset;
}

void UCrumpleAsset::Cook()
{
	Modify();
	SourceMaterials.Reset();
	Crumple::Cooked Result;
	if (!CookSource(Result))
	{
		Status = TEXT("The cook failed: see LogCrumple in the Output Log");
		return;
	}
	// Slots that already have a material keep it.
	Materials.SetNum(FMath::Max(Materials.Num(), SourceMaterials.Num()));
	for (int32 Slot = 0; Slot < SourceMaterials.Num(); ++Slot)
	{
		if (!Materials[Slot])
		{
			Materials[Slot] = SourceMaterials[Slot];
		}
	}
	Status = TEXT("Cooked");
	Store(Result);
}

void UCrumpleAsset::Store(const Crumple::Cooked& Result)
{
	Bytes = TArray<uint8>(Result.bytes.data(), static_cast<int32>(Result.bytes.size()));
	Uvs.Reset();
	for (const Crumple::Uv& Coordinates : Result.extras.uvs)
	{
		Uvs.Add(FVector2f(Coordinates.u, Coordinates.v));
	}
	TriangleMaterials.Reset();
	for (const uint32_t Material : Result.extras.materials)
	{
		TriangleMaterials.Add(static_cast<int32>(Material));
	}
	Bones.Reset();
	for (const Crumple::Bone& Bone : Result.extras.skeleton)
	{
		FCrumpleBone& Added = Bones.AddDefaulted_GetRef();
		Added.Name = FName(UTF8_TO_TCHAR(Bone.name.c_str()));
		Added.Parent = Bone.parent;
		Added.Bind = Crumple::ToUnreal(Bone.bind);
	}
	Reload();
}

void UCrumpleAsset::PostEditUndo()
{
	Super::PostEditUndo();
	Reload();
}

void UCrumpleAsset::Reload()
{
	Loaded.reset();
	for (TObjectIterator<UCrumpleMeshComponent> It; It; ++It)
	{
		if (It->GetCrumpleAsset() == this && It->IsRegistered())
		{
			It->ShowAtRest();
		}
	}
}

Crumple::Mesh UCrumpleAsset::ReadSource(const UStaticMesh* Source)
{
	if (!Source)
	{
		return {};
	}
	for (const FStaticMaterial& Slot : Source->GetStaticMaterials())
	{
		SourceMaterials.Add(Slot.MaterialInterface);
	}
	return Crumple::ReadMesh(*Source);
}

Crumple::Mesh UCrumpleAsset::ReadSource(const USkeletalMesh* Source)
{
	if (!Source)
	{
		return {};
	}
	for (const FSkeletalMaterial& Slot : Source->GetMaterials())
	{
		SourceMaterials.Add(Slot.MaterialInterface);
	}
	return Crumple::ReadMesh(*Source);
}

bool UCrumpleAsset::CookSource(Crumple::Cooked&)
{
	return Crumple::fail(Crumple::NameOf(*this), "this kind is cooked by `crumple cook`");
}

bool UCrumpleClothAsset::CookSource(Crumple::Cooked& Result)
{
	Crumple::ClothRecipe Recipe;
	Recipe.material = MaterialSlot;
	Recipe.pin_rule = Pins == ECrumpleClothPins::Rim ? CRUMPLE_PIN_TOP_RIM
		: Pins == ECrumpleClothPins::Band ? CRUMPLE_PIN_TOP_BAND : CRUMPLE_PIN_NONE;
	Recipe.pin_side = Crumple::ToBridge(PinSide);
	Recipe.pin_band = PinBand;
	Recipe.physical_share = SimulatedShare;
	Recipe.max_distance_gradient = Looseness;
	Recipe.keeps_pleats = bKeepsPleats;
	Recipe.skeleton = Crumple::ReadSkeleton(SkeletalMesh);
	Recipe.colliders = Crumple::ReadCapsules(Body, Recipe.skeleton);
	const Crumple::Mesh Source =
		SkeletalMesh ? ReadSource(SkeletalMesh.Get()) : ReadSource(StaticMesh.Get());
	return Crumple::Take(Crumple::cook_cloth(Source, Recipe, Crumple::NameOf(*this)), Result);
}

bool UCrumpleRagdollAsset::CookSource(Crumple::Cooked& Result)
{
	if (!SkeletalMesh)
	{
		return Crumple::fail(Crumple::NameOf(*this), "it has no skeletal mesh to cook");
	}
	const Crumple::RagdollRecipe Recipe{
		Mass, Crumple::ToCount(MaxBodies), Crumple::ToBridge(Forward)};
	return Crumple::Take(Crumple::cook_ragdoll(Crumple::ReadMesh(*SkeletalMesh),
		Crumple::ReadSkeleton(SkeletalMesh), Recipe, Crumple::NameOf(*this)), Result);
}

bool UCrumpleSoftBodyAsset::CookSource(Crumple::Cooked& Result)
{
	Crumple::SoftRecipe Recipe;
	Recipe.tets = Crumple::ToCount(Tetrahedra);
	Recipe.density = Density;
	Recipe.youngs_modulus = YoungsModulus;
	Recipe.poisson_ratio = PoissonRatio;
	Recipe.pin_side = Crumple::ToBridge(PinSide);
	Recipe.pin_band = PinBand;
	return Crumple::Take(
		Crumple::cook_soft_body(ReadSource(StaticMesh.Get()), Recipe, Crumple::NameOf(*this)),
		Result);
}

bool UCrumpleDestructibleAsset::CookSource(Crumple::Cooked& Result)
{
	const Crumple::Mesh Source = ReadSource(StaticMesh.Get());
	Crumple::FractureRecipe Recipe;
	Recipe.chunks = Crumple::ToCount(Chunks);
	Recipe.seed = Crumple::ToCount(Seed);
	Recipe.density = Density;
	Recipe.anchor_side = Crumple::ToBridge(AnchorSide);
	Recipe.interior_material = Crumple::ToCount(GetSourceMaterialCount());
	if (!Crumple::Take(Crumple::cook_fracture(Source, Recipe, Crumple::NameOf(*this)), Result))
	{
		return false;
	}
	Materials.SetNum(GetSourceMaterialCount() + 1);
	Materials.Last() = InteriorMaterial;
	return true;
}

bool UCrumpleLevelAsset::CookSource(Crumple::Cooked& Result)
{
	const Crumple::Mesh Source = StaticMesh ? Crumple::ReadMesh(*StaticMesh) : Crumple::Mesh();
	return Crumple::Take(Crumple::cook_level(Source, Friction, Crumple::NameOf(*this)), Result);
}

#endif
