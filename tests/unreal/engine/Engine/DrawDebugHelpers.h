#pragma once

#include "CoreMinimal.h"

class UWorld;

void DrawDebugLine(const UWorld *InWorld, const FVector &LineStart, const FVector &LineEnd,
                   const FColor &Color);
