#pragma once

#include "Bridge/Geometry.h"
#include "CoreMinimal.h"

class UPhysicsAsset;
class UPrimitiveComponent;
struct FBodyInstance;

namespace Crumple
{
/** What one of a component's bodies collides as, with all that is welded to it. */
Crumple::Geometry ReadCollision(UPrimitiveComponent& Primitive, const FBodyInstance& Body);

/** The spheres and capsules of a physics asset, if there is one. */
std::vector<Crumple::BoneCapsule> ReadCapsules(const UPhysicsAsset* Physics,
	const Crumple::Skeleton& Bones);
} // namespace Crumple
