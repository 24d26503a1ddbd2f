#pragma once

#include "ReferenceSkeleton.h"
#include "UObject/Object.h"

class USkeleton : public UObject {
public:
    const FReferenceSkeleton &GetReferenceSkeleton() const;
};
