// Between Unreal's types and the bridge's. Both have the same axes and units.
#pragma once

#include "Bridge/Space.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "GameFramework/Actor.h"

#include <string>

namespace Crumple
{
inline Vec ToBridge(const FVector& V) { return {V.X, V.Y, V.Z}; }
inline Quat ToBridge(const FQuat& Q) { return {Q.X, Q.Y, Q.Z, Q.W}; }
inline FVector ToUnreal(const Vec& V) { return FVector(V.x, V.y, V.z); }
inline FQuat ToUnreal(const Quat& Q) { return FQuat(Q.x, Q.y, Q.z, Q.w).GetNormalized(); }

inline Transform ToBridge(const FTransform& T)
{
	return {ToBridge(T.GetTranslation()), ToBridge(T.GetRotation()), ToBridge(T.GetScale3D())};
}

inline FTransform ToUnreal(const Transform& T)
{
	return FTransform(ToUnreal(T.rotation), ToUnreal(T.position), ToUnreal(T.scale));
}

inline Jump ToBridge(ETeleportType Teleport)
{
	if (Teleport == ETeleportType::None)
	{
		return Jump::None;
	}
	return Teleport == ETeleportType::ResetPhysics ? Jump::Reset : Jump::KeepMotion;
}

inline std::string ToUtf8(const FString& Text) { return TCHAR_TO_UTF8(*Text); }

/** None is empty. */
inline std::string ToUtf8(FName Name) { return Name.IsNone() ? "" : ToUtf8(Name.ToString()); }

/** What the log calls an object. */
inline std::string NameOf(const UObject& Object) { return ToUtf8(Object.GetPathName()); }

inline uint32_t ToCount(int32 Value) { return static_cast<uint32_t>(FMath::Max(Value, 0)); }

/** An actor's component of that name, or with None its first of that class. */
template <class T>
T* FindComponent(const AActor* Actor, FName Name)
{
	if (Actor)
	{
		for (UActorComponent* Component : Actor->GetComponents())
		{
			T* Found = Cast<T>(Component);
			if (Found && (Name.IsNone() || Found->GetFName() == Name))
			{
				return Found;
			}
		}
	}
	return nullptr;
}
} // namespace Crumple
