#pragma once

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)

// A header's .generated.h, which `cargo xtask check unreal` writes, sets CURRENT_FILE_ID and
// defines a body for each line that has one.
#define PASTE_BODY(File, Line) File##_##Line##_BODY
#define NAME_BODY(File, Line) PASTE_BODY(File, Line)
#define GENERATED_BODY() NAME_BODY(CURRENT_FILE_ID, __LINE__)
