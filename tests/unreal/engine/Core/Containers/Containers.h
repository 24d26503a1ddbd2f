#pragma once

#include "HAL/Platform.h"

template <class T> class TArray {
public:
    TArray();
    TArray(const T *Elements, int32 Count);
    int32 Num() const;
    bool IsEmpty() const;
    bool IsValidIndex(int32 Index) const;
    T *GetData();
    T &operator[](int32 Index);
    const T &operator[](int32 Index) const;
    T &Last(int32 IndexFromTheEnd = 0);
    const T &Last(int32 IndexFromTheEnd = 0) const;
    int32 Add(const T &Item);
    int32 Add(T &&Item);
    T &AddDefaulted_GetRef();
    void SetNum(int32 NewNum);
    void Reset(int32 NewSize = 0);
    const T *begin() const;
    const T *end() const;
};

template <class T> class TSet {
public:
    const T *begin() const;
    const T *end() const;
};

template <class K, class V> struct TPair {
    K Key;
    V Value;
};

template <class K, class V> class TMap {
public:
    struct TIterator {
        explicit operator bool() const;
        TIterator &operator++();
        V &Value() const;
        void RemoveCurrent();
    };

    int32 Num() const;
    V &Add(const K &Key, const V &Value);
    V *Find(const K &Key);
    V FindRef(const K &Key) const;
    int32 Remove(const K &Key);
    void Reset();
    TIterator CreateIterator();
    const TPair<K, V> *begin() const;
    const TPair<K, V> *end() const;
};

template <class E> class TEnumAsByte {
public:
    TEnumAsByte();
    TEnumAsByte(E Value);
    bool operator==(E Value) const;
    operator E() const;
};

template <class Signature> class TFunctionRef;
template <class R, class... A> class TFunctionRef<R(A...)> {
public:
    template <class F> TFunctionRef(F &&) { static_assert(std::is_invocable_r_v<R, F, A...>); }
};
