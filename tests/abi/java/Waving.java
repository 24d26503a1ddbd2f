package com.example.flag;

/** The Android sample's native half, in a desktop's JVM. Run it with assertions enabled. */
final class Waving {
    public static void main(String[] arguments) {
        Flag flag = new Flag();
        int lastColumn = Flag.COLUMNS - 1;
        float nearest = Float.MAX_VALUE;
        float farthest = -Float.MAX_VALUE;
        for (int frame = 0; frame < 300; frame++) {
            flag.advance(1f / 60);
            // The pole holds, and the wind keeps the 1.5 m of cloth streaming out from it.
            assert Math.abs(flag.coordinate(0, Flag.ROWS - 1, 1) + 1) < 1e-5;
            float reach = flag.coordinate(lastColumn, 0, 0);
            assert reach > 0.75 && reach < 1.8 : reach;
            nearest = Math.min(nearest, flag.coordinate(lastColumn, 0, 2));
            farthest = Math.max(farthest, flag.coordinate(lastColumn, 0, 2));
        }
        assert farthest - nearest > 0.1 : "the flag does not wave";

        assert complaint(() -> flag.advance(Float.NaN)).contains("dt");
        flag.close();
        assert complaint(() -> flag.advance(1f / 60)).contains("world");
    }

    private static String complaint(Runnable call) {
        try {
            call.run();
            return "";
        } catch (IllegalStateException error) {
            return error.getMessage();
        }
    }
}
