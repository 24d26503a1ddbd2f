package com.example.flag;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;

/** A flag that Crumple simulates. A call that fails throws with Crumple's message. */
final class Flag implements AutoCloseable {
    // As in flag.h.
    static final int COLUMNS = 19;
    static final int ROWS = 13;

    static {
        System.loadLibrary("flag");
    }

    private final long world;
    private final long cloth;
    private final FloatBuffer points = ByteBuffer.allocateDirect(COLUMNS * ROWS * 3 * Float.BYTES)
            .order(ByteOrder.nativeOrder())
            .asFloatBuffer();

    Flag() {
        long[] handles = new long[2];
        create(handles);
        world = handles[0];
        cloth = handles[1];
    }

    void advance(float seconds) {
        advance(world, cloth, seconds, points);
    }

    /** A point's x, y or z after the last advance, in metres. */
    float coordinate(int column, int row, int axis) {
        return points.get(3 * (row * COLUMNS + column) + axis);
    }

    @Override
    public void close() {
        destroy(world);
    }

    private static native void create(long[] handles);

    private static native void advance(long world, long cloth, float seconds, FloatBuffer points);

    private static native void destroy(long world);
}
