#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"

class FObjectInitializer;
class UClass;
class UWorld;

enum EObjectFlags { RF_NoFlags = 0, RF_Transient = 0x40 };

class UObject {
public:
    virtual ~UObject();
    FName GetFName() const;
    FString GetPathName() const;
    UClass *GetClass() const;
    template <class T> bool IsA() const { return sizeof(T) > 0; }
    virtual UWorld *GetWorld() const;
#if WITH_EDITOR
    virtual bool Modify(bool bAlwaysMarkDirty = true);
    virtual void PostEditUndo();
#endif
};

template <class T> class TObjectPtr {
public:
    TObjectPtr();
    TObjectPtr(std::nullptr_t);
    TObjectPtr(T *Object);
    T *Get() const;
    T *operator->() const;
    T &operator*() const;
    operator T *() const;
    explicit operator bool() const;
};

template <class T> class TWeakObjectPtr {
public:
    TWeakObjectPtr();
    // Like Unreal's, this and the casts need the whole class.
    TWeakObjectPtr(T *) { static_assert(std::is_base_of_v<UObject, T>); }
    T *Get() const;
    T *Get(bool bEvenIfPendingKill) const;
    T *operator->() const;
    T &operator*() const;
    bool IsValid() const;
    void Reset();
};

template <class To, class From> auto *Cast(From *Object) {
    static_assert(std::is_base_of_v<UObject, To> && std::is_base_of_v<UObject, From>);
    return static_cast<std::conditional_t<std::is_const_v<From>, const To, To> *>(Object);
}
template <class To, class From> To *Cast(const TObjectPtr<From> &Object) {
    return Cast<To>(Object.Get());
}

bool IsValid(const UObject *Object);
template <class T> const T *GetDefault();
template <class T> T *FindObject(UObject *Outer, const TCHAR *Name);
template <class T> T *NewObject(UObject *Outer, FName Name, EObjectFlags Flags = RF_NoFlags);
template <class T>
T *NewObject(UObject *Outer, const UClass *Class, FName Name, EObjectFlags Flags = RF_NoFlags);
