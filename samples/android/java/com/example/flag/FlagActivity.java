package com.example.flag;

import android.app.Activity;
import android.graphics.Canvas;
import android.graphics.Color;
import android.graphics.Paint;
import android.os.Bundle;
import android.view.View;

/** Draws the flag's grid, anew in every frame. */
public final class FlagActivity extends Activity {
    private Flag flag;

    @Override
    protected void onCreate(Bundle saved) {
        super.onCreate(saved);
        flag = new Flag();
        setContentView(new FlagView());
    }

    @Override
    protected void onDestroy() {
        flag.close();
        super.onDestroy();
    }

    private final class FlagView extends View {
        private final Paint paint = new Paint(Paint.ANTI_ALIAS_FLAG);
        private long lastFrame = System.nanoTime();

        FlagView() {
            super(FlagActivity.this);
            paint.setColor(Color.RED);
            paint.setStrokeWidth(3);
        }

        @Override
        protected void onDraw(Canvas canvas) {
            // After a pause, Crumple drops the time that is over its limit.
            long now = System.nanoTime();
            flag.advance((now - lastFrame) / 1e9f);
            lastFrame = now;

            float scale = Math.min(getWidth(), getHeight()) / 2f;
            canvas.drawColor(Color.WHITE);
            canvas.translate(getWidth() / 2f - 0.75f * scale, getHeight() / 2f - 0.6f * scale);
            for (int row = 0; row < Flag.ROWS; row++) {
                for (int column = 0; column < Flag.COLUMNS; column++) {
                    if (column > 0) drawEdge(canvas, scale, column - 1, row, column, row);
                    if (row > 0) drawEdge(canvas, scale, column, row - 1, column, row);
                }
            }
            postInvalidateOnAnimation();
        }

        private void drawEdge(Canvas canvas, float scale, int column, int row, int toColumn,
                int toRow) {
            canvas.drawLine(
                    scale * flag.coordinate(column, row, 0),
                    -scale * flag.coordinate(column, row, 1),
                    scale * flag.coordinate(toColumn, toRow, 0),
                    -scale * flag.coordinate(toColumn, toRow, 1),
                    paint);
        }
    }
}
