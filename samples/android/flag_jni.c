// The native half of com.example.flag.Flag.
#include "flag.h"

#include <jni.h>

static void throw_last_error(JNIEnv *env) {
    const jclass kind = (*env)->FindClass(env, "java/lang/IllegalStateException");
    if (kind) (*env)->ThrowNew(env, kind, crumple_last_error());
}

// Handles are plain numbers, so Java can hold them, and a stale one is only an error.
JNIEXPORT void JNICALL Java_com_example_flag_Flag_create(JNIEnv *env, jclass type,
                                                         jlongArray handles) {
    Flag flag;
    (void)type;
    if (flag_create(&flag) != CRUMPLE_OK) {
        throw_last_error(env);
        return;
    }
    const jlong ids[] = {(jlong)flag.world.id, (jlong)flag.cloth.id};
    (*env)->SetLongArrayRegion(env, handles, 0, 2, ids);
}

// Crumple writes straight into the direct buffer.
JNIEXPORT void JNICALL Java_com_example_flag_Flag_advance(JNIEnv *env, jclass type, jlong world,
                                                          jlong cloth, jfloat dt, jobject points) {
    const Flag flag = {{(uint64_t)world}, {(uint64_t)cloth}};
    const uint32_t capacity = (uint32_t)((*env)->GetDirectBufferCapacity(env, points) / 3);
    (void)type;
    if (flag_advance(flag, dt, (*env)->GetDirectBufferAddress(env, points), capacity) != CRUMPLE_OK)
        throw_last_error(env);
}

JNIEXPORT void JNICALL Java_com_example_flag_Flag_destroy(JNIEnv *env, jclass type, jlong world) {
    (void)type;
    if (crumple_world_destroy((CrumpleWorld){(uint64_t)world}) != CRUMPLE_OK) throw_last_error(env);
}
