#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>

using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned int;
// Not `uint64_t`, which on Linux is another type.
using uint64 = unsigned long long;
using int32 = int;
using TCHAR = char16_t;

enum { INDEX_NONE = -1 };

#define TEXT(Text) u"" Text

// Names that the plugin must stay clear of.
#define check(Condition) @
#define verify(Condition) @
#define ensure(Condition) @
#define PI @
#define SMALL_NUMBER @
#define IN @
#define OUT @
#define near @
#define far @
