#pragma once

#include "Containers/Containers.h"
#include "Delegates/Delegate.h"
#include "HAL/Platform.h"
#include "Math/UnrealMath.h"

class FString {
public:
    FString();
    FString(const TCHAR *Text);
    const TCHAR *operator*() const;
};

enum class EName : uint32 { None };
inline constexpr EName NAME_None = EName::None;

class FName {
public:
    FName();
    FName(EName Name);
    FName(const TCHAR *Name);
    bool operator==(FName Other) const;
    bool IsNone() const;
    FString ToString() const;
};

class FText {
public:
    const FString &ToString() const;
};

struct FMemory {
    static void *Malloc(std::size_t Count, uint32 Alignment = 0);
    static void Free(void *Original);
};

struct FPlatformMisc {
    static void BeginNamedEvent(const FColor &Color, const char *Text);
    static void EndNamedEvent();
};

struct TStatId {};

// What the macros come to. Only the types of their arguments and results are Unreal's.
namespace Expanded {
const char *ToUtf8(const TCHAR *Text);
const TCHAR *FromUtf8(const char *Text);
FText Localise(const TCHAR *Key, const TCHAR *Text);
enum class Verbosity { Error, Warning, Log, All };
struct Category {};
void Log(Category In, Verbosity Level, const TCHAR *Format, const TCHAR *Argument);
} // namespace Expanded

#define TCHAR_TO_UTF8(Text) Expanded::ToUtf8(Text)
#define UTF8_TO_TCHAR(Text) Expanded::FromUtf8(Text)
#define LOCTEXT(Key, Text) Expanded::Localise(TEXT(LOCTEXT_NAMESPACE) TEXT(Key), TEXT(Text))
#define DEFINE_LOG_CATEGORY_STATIC(Name, Default, Most) static constexpr Expanded::Category Name{}
#define UE_LOG(Name, Level, ...) Expanded::Log(Name, Expanded::Verbosity::Level, __VA_ARGS__)
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Name, Group) return TStatId()
