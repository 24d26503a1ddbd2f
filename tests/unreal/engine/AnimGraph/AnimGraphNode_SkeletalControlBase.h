#pragma once

#include "BoneControllers/AnimNode_SkeletalControlBase.h"

class FCompilerResultsLog;

namespace ENodeTitleType {
enum Type : int { FullTitle };
}

class UAnimGraphNode_SkeletalControlBase : public UObject {
public:
    virtual FText GetNodeTitle(ENodeTitleType::Type TitleType) const;
    virtual FText GetTooltipText() const;
    virtual void ValidateAnimNodeDuringCompilation(USkeleton *ForSkeleton,
                                                   FCompilerResultsLog &MessageLog);

protected:
    virtual FText GetControllerDescription() const;
    virtual const FAnimNode_SkeletalControlBase *GetNode() const;
};
