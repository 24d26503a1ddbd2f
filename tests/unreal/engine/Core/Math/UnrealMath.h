#pragma once

#include "HAL/Platform.h"

struct FMath {
    template <class T> static T Max(T A, T B) { return B < A ? A : B; }
    template <class T> static T Clamp(T Value, T Least, T Most);
    static double DegreesToRadians(const double &Degrees);
};

struct FIntVector {
    int32 X, Y, Z;
};

struct FVector {
    double X, Y, Z;

    static const FVector ZeroVector, UpVector, DownVector;

    FVector();
    FVector(double InX, double InY, double InZ);
    explicit FVector(FIntVector Vector);
    FVector operator+(const FVector &Other) const;
    FVector operator*(double Scale) const;
    bool Equals(const FVector &Other, double Tolerance) const;
    FVector GetClampedToMaxSize2D(double MaxSize) const;
    FVector GetSafeNormal2D() const;
};

struct FVector2D {
    FVector2D(double InX, double InY);
};

struct FVector2f {
    float X, Y;

    FVector2f(float InX, float InY);
};

struct FVector3f {
    float X, Y, Z;
};

struct FVector4f {
    float X, Y, Z, W;
};

struct FQuat {
    double X, Y, Z, W;

    static const FQuat Identity;

    FQuat(double InX, double InY, double InZ, double InW);
    FQuat(FVector Axis, double AngleRad);
    FQuat operator*(const FQuat &Other) const;
    FQuat GetNormalized() const;
};

struct FTransform {
    static const FTransform Identity;

    FTransform();
    FTransform(const FQuat &Rotation, const FVector &Translation, const FVector &Scale3D);
    FVector GetTranslation() const;
    FQuat GetRotation() const;
    FVector GetScale3D() const;
};

struct FColor {
    static const FColor Orange;
};
