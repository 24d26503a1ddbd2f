#include "CrumpleAsset.h"

#include "Bridge/Asset.h"
#include "CrumpleConvert.h"

std::shared_ptr<const Crumple::Asset> UCrumpleAsset::Load()
{
	if (Loaded || Bytes.IsEmpty())
	{
		return Loaded;
	}
	Crumple::AssetExtras Extras;
	for (const FVector2f& Coordinates : Uvs)
	{
		Extras.uvs.push_back({Coordinates.X, Coordinates.Y});
	}
	for (const int32 Material : TriangleMaterials)
	{
		Extras.materials.push_back(Crumple::ToCount(Material));
	}
	for (const FCrumpleBone& Bone : Bones)
	{
		Extras.skeleton.push_back(
			{Crumple::ToUtf8(Bone.Name), Bone.Parent, Crumple::ToBridge(Bone.Bind)});
	}
	Loaded = Crumple::Asset::load({Bytes.GetData(), Crumple::ToCount(Bytes.Num())},
		std::move(Extras), Crumple::NameOf(*this));
	return Loaded;
}
