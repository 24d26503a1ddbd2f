#pragma once

#include "UObject/Object.h"

struct FObjectKey {
    FObjectKey(const UObject *Object);
};
