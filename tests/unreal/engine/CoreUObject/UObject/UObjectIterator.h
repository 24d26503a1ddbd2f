#pragma once

#include "UObject/Object.h"

template <class T> class TObjectIterator {
public:
    TObjectIterator();
    explicit operator bool() const;
    void operator++();
    T *operator->() const;
};
