#pragma once

#include "HAL/Platform.h"

class FDelegateHandle {};

template <class Signature> class TMulticastDelegate;
template <class... A> class TMulticastDelegate<void(A...)> {
public:
    template <class T> FDelegateHandle AddUObject(T *Object, void (T::*Method)(A...));
    int32 RemoveAll(const void *Object);
    void Broadcast(A... Arguments) const;
};

using FSimpleMulticastDelegate = TMulticastDelegate<void()>;

#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name)                                                   \
    struct Name {                                                                                  \
        void Broadcast() const;                                                                    \
    }
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, Type, Parameter)                         \
    struct Name {                                                                                  \
        void Broadcast(Type Parameter) const;                                                      \
    }
