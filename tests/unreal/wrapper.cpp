// The C++ wrapper under the macros of Unreal and of Windows: the real ones where there are any, and
// otherwise stand-ins that make any use of their names an error.
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#undef TEXT
#undef FORCEINLINE
#endif

// Unreal
#define check(...) @
#define checkf(...) @
#define verify(...) @
#define ensure(...) @
#define TEXT(...) @
#define PI @
#define HALF_PI @
#define INV_PI @
#define DELTA @
#define SMALL_NUMBER @
#define KINDA_SMALL_NUMBER @
#define BIG_NUMBER @
#define MAX_FLT @
#define INDEX_NONE @
#define FORCEINLINE @
#define RESTRICT @
#define LIKELY(...) @
#define UNLIKELY(...) @

#ifndef _WIN32
#define min(...) @
#define max(...) @
#define near @
#define far @
#define NEAR @
#define FAR @
#define small @
#define hyper @
#define pascal @
#define cdecl @
#define interface @
#define CONST @
#define VOID @
#define TRUE @
#define FALSE @
#define IN @
#define OUT @
#define OPTIONAL @
#define ERROR @
#define DELETE @
#define IGNORE @
#define INFINITE @
#define ABSOLUTE @
#define RELATIVE @
#define OPAQUE @
#define TRANSPARENT @
#define CALLBACK @
#define Yield(...) @
#define GetObject @
#define GetMessage @
#define GetClassName @
#define GetJob @
#define SetJob @
#define CreateEvent @
#define DrawText @
#define LoadImage @
#define rad1 @
#define rad2 @
#define grp1 @
#define lst1 @
#define scr1 @
#endif

#include <crumple.hpp>

// A template's body is checked in full only once it is used.
template class crumple::Span<const CrumplePose>;
template class crumple::Result<crumple::World>;
template class crumple::Owner<CrumpleShape, crumple_shape_destroy>;
template class crumple::ObjectOwner<CrumpleCloth, crumple_cloth_destroy>;

static_assert(std::is_nothrow_move_constructible<crumple::World>::value, "TArray moves owners");
