#pragma once

#include "Animation/AnimInstanceProxy.h"
#include "Animation/AnimNodeBase.h"
#include "BonePose.h"
#include "Bridge/Rig.h"
#include "CrumpleConvert.h"

namespace Crumple
{
/**
 * Has `Simulate(Component, Pose)` change a node's pose, and lists the bones that it changed and
 * that `IsWanted`. Unreal carries the rest along under those.
 */
template <class SimulateType, class IsWantedType>
void EvaluatePose(FComponentSpacePoseContext& Output, TArray<FBoneTransform>& Changed,
	SimulateType Simulate, IsWantedType IsWanted)
{
	// Kept, so that a frame allocates nothing.
	thread_local Pose Buffer;
	const FBoneContainer& Bones = Output.Pose.GetPose().GetBoneContainer();
	const TArray<FBoneIndexType>& MeshIndices = Bones.GetBoneIndicesArray();
	const auto Animated = [&Output](int32 Index)
	{
		return ToBridge(Output.Pose.GetComponentSpaceTransform(FCompactPoseBoneIndex(Index)));
	};
	// They rise.
	Buffer.bones.resize(MeshIndices.IsEmpty() ? 0 : MeshIndices.Last() + std::size_t{1});
	Buffer.present.assign(Buffer.bones.size(), 0);
	for (int32 Index = 0; Index < MeshIndices.Num(); ++Index)
	{
		Buffer.bones[MeshIndices[Index]] = Animated(Index);
		Buffer.present[MeshIndices[Index]] = 1;
	}
	if (!Simulate(ToBridge(Output.AnimInstanceProxy->GetComponentTransform()), Buffer))
	{
		return;
	}
	for (int32 Index = 0; Index < MeshIndices.Num(); ++Index)
	{
		const Transform& Shown = Buffer.bones[MeshIndices[Index]];
		if (IsWanted(MeshIndices[Index]) && Shown != Animated(Index))
		{
			Changed.Add(FBoneTransform(FCompactPoseBoneIndex(Index), ToUnreal(Shown)));
		}
	}
}
} // namespace Crumple
