#pragma once

#include "CoreMinimal.h"

enum class EParallelForFlags { None = 0, Unbalanced = 2 };

void ParallelFor(int32 Num, TFunctionRef<void(int32)> Body,
                 EParallelForFlags Flags = EParallelForFlags::None);
