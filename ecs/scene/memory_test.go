package scene_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

// liveHeap returns the bytes that the latest collection found in use.
func liveHeap() float64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}

// peakHeap returns the most bytes that were in use during some work. It has the
// collector run often, since only a collection tells garbage from the rest.
func peakHeap(work func()) float64 {
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	ctx, done := context.WithCancel(context.Background())
	go func() {
		work()
		done()
	}()
	peak := 0.0
	for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
		peak = max(peak, liveHeap())
	}
	return peak
}

func BenchmarkRatioPeakMemoryOfLoadingAScene(b *testing.B) {
	source := newApp(nil)
	for i := range 200_000 {
		source.World().Spawn(scene.At(float64(i), 1), scene.Sprite{}, Follow{Speed: 2})
	}
	file := []byte(save(source))
	for b.Loop() {
		app := newApp(nil)
		runtime.GC()
		before := liveHeap()
		var err error
		peak := peakHeap(func() { err = scene.Load(app.World(), "main.esscene", file) })
		ok(b, err)
		runtime.GC()
		b.ReportMetric((peak-before)/(liveHeap()-before), "ratio")
		runtime.KeepAlive(app)
	}
	b.ReportMetric(3, "at-most")
}
