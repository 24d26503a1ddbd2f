#pragma once

#include "BonePose.h"
#include "Engine/EngineTypes.h"

class UAnimInstance;
struct FAnimInstanceProxy;
struct FAnimationInitializeContext;

struct FAnimationUpdateContext {
    float GetDeltaTime() const;
};

struct FComponentSpacePoseContext {
    FAnimInstanceProxy *AnimInstanceProxy;
    FCSPose<FCompactPose> Pose;
};

struct FAnimNode_Base {
    virtual ~FAnimNode_Base();
    virtual void Initialize_AnyThread(const FAnimationInitializeContext &Context);
    virtual bool HasPreUpdate() const;
    virtual void PreUpdate(const UAnimInstance *InAnimInstance);
    virtual bool NeedsDynamicReset() const;
    virtual void ResetDynamics(ETeleportType InTeleportType);
};
