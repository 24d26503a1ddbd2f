#include "CrumpleReadCollision.h"

#include "Bridge/Hooks.h"
#include "CollisionQueryParams.h"
#include "Components/StaticMeshComponent.h"
#include "CrumpleColliderComponent.h"
#include "CrumpleConvert.h"
#include "CrumpleLevelAsset.h"
#include "CrumpleReadMesh.h"
#include "Engine/HitResult.h"
#include "Engine/StaticMesh.h"
#include "LandscapeHeightfieldCollisionComponent.h"
#include "Misc/EngineVersionComparison.h"
#include "PhysicalMaterials/PhysicalMaterial.h"
#include "PhysicsEngine/BodyInstance.h"
#include "PhysicsEngine/BodySetup.h"
#include "PhysicsEngine/PhysicsAsset.h"
#if !UE_VERSION_OLDER_THAN(5, 5, 0)
#include "PhysicsEngine/SkeletalBodySetup.h"
#endif

namespace Crumple
{
static std::vector<Element> ReadElements(const FKAggregateGeom& Shapes, const Transform& Owner)
{
	std::vector<Element> Elements;
	const auto Add = [&](Element::Kind Kind, const FTransform& Frame) -> Element&
	{
		Element& Added = Elements.emplace_back();
		Added.kind = Kind;
		Added.frame = ToBridge(Frame);
		Added.owner = Owner;
		return Added;
	};
	for (const FKSphereElem& Sphere : Shapes.SphereElems)
	{
		Add(Element::Kind::Sphere, Sphere.GetTransform()).radius = Sphere.Radius;
	}
	for (const FKBoxElem& Cuboid : Shapes.BoxElems)
	{
		Add(Element::Kind::Box, Cuboid.GetTransform()).half_size =
			Vec{Cuboid.X, Cuboid.Y, Cuboid.Z} / 2;
	}
	for (const FKSphylElem& Capsule : Shapes.SphylElems)
	{
		Element& Added = Add(Element::Kind::Capsule, Capsule.GetTransform());
		Added.radius = Capsule.Radius;
		Added.half_height = Capsule.Length / 2 + Capsule.Radius;
	}
	for (const FKConvexElem& Convex : Shapes.ConvexElems)
	{
		Element& Added = Add(Element::Kind::Hull, Convex.GetTransform());
		for (const FVector& Point : Convex.VertexData)
		{
			Added.points.push_back(ToBridge(Point));
		}
	}
	return Elements;
}

/** A packaged game keeps a landscape's heights only in Chaos, so they are traced. */
static Terrain ReadTerrain(ULandscapeHeightfieldCollisionComponent& Landscape)
{
	const Transform Frame = ToBridge(Landscape.GetComponentTransform());
	// A landscape's heights are within 256 of its own units.
	const Vec Reach{0, 0, 257 * Frame.scale.z};
	Terrain Ground;
	Ground.cells = ToCount(Landscape.CollisionSizeQuads);
	Ground.width = Landscape.CollisionScale * Frame.scale.x;
	Ground.depth = Landscape.CollisionScale * Frame.scale.y;
	Ground.height_at = [&Landscape, Reach, Base = Frame.unscaled()](double X, double Y)
	{
		const FCollisionQueryParams Params(SCENE_QUERY_STAT(CrumpleTerrain), true);
		FHitResult Hit;
		const bool bHit = Landscape.LineTraceComponent(Hit,
			ToUnreal(Base.apply(Vec{X, Y, 0} + Reach)), ToUnreal(Base.apply(Vec{X, Y, 0} - Reach)),
			Params);
		return bHit ? std::optional(Base.undo(ToBridge(Hit.ImpactPoint)).z) : std::nullopt;
	};
	return Ground;
}

/** The editor could read any mesh, but would then differ from a packaged game. */
static void ReadTriangles(const UPrimitiveComponent& Primitive, Geometry& Result)
{
	const UStaticMeshComponent* Component = Cast<UStaticMeshComponent>(&Primitive);
	const UStaticMesh* Source = Component ? Component->GetStaticMesh() : nullptr;
	if (Source && Source->bAllowCPUAccess)
	{
		Result.triangles = ReadMesh(*Source);
		return;
	}
	warn(Result.name, "its complex collision cannot be read, so Crumple's bodies pass through it. "
		"Turn on its mesh's Allow CPU Access, or give it a Crumple Collider with a level");
}

static void ReadSimple(UPrimitiveComponent& Primitive, const FBodyInstance& Body, Geometry& Result)
{
	const auto Add = [&Result](const FBodyInstance& Part, Transform Place)
	{
		if (const UBodySetup* Setup = Part.GetBodySetup())
		{
			Place.scale = ToBridge(Part.Scale3D);
			const std::vector<Element> More = ReadElements(Setup->AggGeom, Place);
			Result.elements.insert(Result.elements.end(), More.begin(), More.end());
		}
	};
	Add(Body, {});

	TArray<FBodyInstance*> Welded;
	TArray<FName> Labels;
	if (Body.InstanceBodyIndex == INDEX_NONE)
	{
		Primitive.GetWeldedBodies(Welded, Labels);
	}
	const Transform Frame = ToBridge(Primitive.GetComponentTransform()).unscaled();
	for (const FBodyInstance* Part : Welded)
	{
		if (Part != &Body && Part->OwnerComponent.IsValid())
		{
			Add(*Part, Frame.undo(ToBridge(Part->OwnerComponent->GetComponentTransform())));
		}
	}
}

Geometry ReadCollision(UPrimitiveComponent& Primitive, const FBodyInstance& Body)
{
	Geometry Result;
	Result.name = NameOf(Primitive);
	if (const UPhysicalMaterial* Material = Body.GetSimplePhysicalMaterial())
	{
		Result.friction = Material->Friction;
		Result.restitution = Material->Restitution;
	}
	const UCrumpleColliderComponent* Collider = UCrumpleColliderComponent::Find(Primitive);
	const UBodySetup* Setup = Body.GetBodySetup();
	if (Collider && Collider->Level)
	{
		Result.cooked = Collider->Level->Load();
		Asset::expect(Result.cooked.get(), AssetKind::Level, Result.name);
	}
	else if (auto* Landscape = Cast<ULandscapeHeightfieldCollisionComponent>(&Primitive))
	{
		Result.terrain = ReadTerrain(*Landscape);
	}
	else if (Setup && Setup->GetCollisionTraceFlag() == CTF_UseComplexAsSimple)
	{
		ReadTriangles(Primitive, Result);
	}
	else
	{
		ReadSimple(Primitive, Body, Result);
	}
	return Result;
}

std::vector<BoneCapsule> ReadCapsules(const UPhysicsAsset* Physics, const Skeleton& Bones)
{
	std::vector<BoneCapsule> Capsules;
	if (!Physics)
	{
		return Capsules;
	}
	for (const USkeletalBodySetup* Setup : Physics->SkeletalBodySetups)
	{
		const int32 Index = Setup ? find_bone(Bones, ToUtf8(Setup->BoneName)) : INDEX_NONE;
		if (Index != INDEX_NONE)
		{
			add_capsules(Capsules, Index, ReadElements(Setup->AggGeom, {}));
		}
	}
	return Capsules;
}
} // namespace Crumple
