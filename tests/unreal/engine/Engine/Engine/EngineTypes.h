#pragma once

#include "UObject/Object.h"

enum ECollisionChannel : int { ECC_Pawn = 2, ECC_PhysicsBody = 5, ECC_Vehicle, ECC_Destructible };
enum ECollisionResponse : int { ECR_Block = 2 };
enum class ETeleportType : uint8 { None, TeleportPhysics, ResetPhysics };

namespace ECollisionEnabled {
enum Type : int { NoCollision, QueryOnly };
}
namespace EComponentMobility {
enum Type : int { Static, Stationary, Movable };
}
namespace EEndPlayReason {
enum Type : int { Destroyed };
}
namespace EWorldType {
enum Type { None, Game, Editor, PIE };
}

struct FMTDResult {
    FVector Direction;
    float Distance;
};
