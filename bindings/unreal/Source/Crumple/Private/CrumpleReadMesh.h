#pragma once

#include "Bridge/Mesh.h"
#include "Bridge/Rig.h"
#include "CoreMinimal.h"

class USkeletalMesh;
class UStaticMesh;

namespace Crumple
{
/** The finest level of detail. Outside the editor the mesh must allow CPU access. */
Crumple::Mesh ReadMesh(const UStaticMesh& Source);

#if WITH_EDITOR
/** The finest level of detail, with its skin. */
Crumple::Mesh ReadMesh(const USkeletalMesh& Source);
#endif

/** Empty if there is no mesh. */
Crumple::Skeleton ReadSkeleton(const USkeletalMesh* Source);
} // namespace Crumple
