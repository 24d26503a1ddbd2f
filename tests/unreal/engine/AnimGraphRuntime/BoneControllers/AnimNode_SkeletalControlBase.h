#pragma once

#include "Animation/AnimNodeBase.h"

class USkeleton;

struct FAnimNode_SkeletalControlBase : public FAnimNode_Base {
    virtual void Initialize_AnyThread(const FAnimationInitializeContext &Context) override;

protected:
    virtual void UpdateInternal(const FAnimationUpdateContext &Context);
    virtual bool IsValidToEvaluate(const USkeleton *Skeleton, const FBoneContainer &RequiredBones);
    virtual void EvaluateSkeletalControl_AnyThread(FComponentSpacePoseContext &Output,
                                                   TArray<FBoneTransform> &OutBoneTransforms);
};
