package ecs_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// Flag makes ten tags, whose combinations make a thousand archetypes.
type Flag[N any] struct{}

var flags = []any{
	Flag[[0]int]{}, Flag[[1]int]{}, Flag[[2]int]{}, Flag[[3]int]{}, Flag[[4]int]{},
	Flag[[5]int]{}, Flag[[6]int]{}, Flag[[7]int]{}, Flag[[8]int]{}, Flag[[9]int]{},
}

// sized returns a frame of a sim with that many of everything.
func sized(b *testing.B, archetypes, entitiesOfEach, systems int) func() {
	app := ecs.NewApp(ecs.Config{})
	for archetype := range archetypes {
		components := []any{Position{}, Velocity{1, 2}}
		for bit, flag := range flags {
			if archetype>>bit&1 == 1 {
				components = append(components, flag)
			}
		}
		for range entitiesOfEach {
			app.World().Spawn(components...)
		}
	}
	return frameOf(b, app, repeat[any](systems, moveRows)...)
}

// heapOf returns the bytes that a sim holds once it has run a frame.
func heapOf(build func() (frame func())) float64 {
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools too
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := inUse()
	frame := build()
	frame()
	defer runtime.KeepAlive(frame)
	return inUse() - before
}

func BenchmarkRatioTenTimes(b *testing.B) {
	for _, c := range []struct {
		name string
		sim  func(b *testing.B, times int) func()
	}{
		{"the entities", func(b *testing.B, times int) func() { return sized(b, 1, 10_000*times, 1) }},
		{"the systems", func(b *testing.B, times int) func() { return sized(b, 1, 100, 50*times) }},
		{"the archetypes", func(b *testing.B, times int) func() { return sized(b, 100*times, 100, 1) }},
	} {
		b.Run(c.name+"/time", func(b *testing.B) {
			race(b, c.sim(b, 1), c.sim(b, 10))
			b.ReportMetric(12, "at-most")
		})
		b.Run(c.name+"/memory", func(b *testing.B) {
			var small, large float64
			for b.Loop() {
				small, large = heapOf(func() func() { return c.sim(b, 1) }), heapOf(func() func() { return c.sim(b, 10) })
			}
			b.ReportMetric(large/small, "ratio")
			b.ReportMetric(12, "at-most")
		})
	}
}

// The worst of several sizes counts, because spare room comes and goes as tables grow.
func BenchmarkRatioOverheadOfAnEntity(b *testing.B) {
	const componentBytes = 80 + 48 + 8 + 16
	b.Run("over 32 bytes", func(b *testing.B) {
		worst := 0.0
		for b.Loop() {
			for count := 100_000; count < 160_000; count += 7_000 {
				bytes := heapOf(func() func() {
					app, _ := populate(count, Pose{}, Motion{}, Speed{}, Wind{})
					return frameOf(b, app, driftRows)
				})
				worst = max(worst, bytes/float64(count)-componentBytes)
			}
		}
		b.ReportMetric(worst, "bytes")
		b.ReportMetric(worst/32, "ratio")
		b.ReportMetric(1, "at-most")
	})
}

func BenchmarkRatioEndlessSpawning(b *testing.B) {
	b.Run("memory after 2000 frames over 100", func(b *testing.B) {
		after := func(frames int) float64 {
			return heapOf(func() func() {
				frame := frameOf(b, ecs.NewApp(ecs.Config{}), churn)
				for range frames - 1 {
					frame()
				}
				return frame
			})
		}
		for b.Loop() {
			b.ReportMetric(after(2000)/after(100), "ratio")
		}
		b.ReportMetric(1.01, "at-most")
	})
}

// BenchmarkState times what the debugger does all the time.
func BenchmarkState(b *testing.B) {
	for _, count := range []int{50, crowd} {
		app, entities := populate(count, Position{}, Velocity{1, 2}, Pose{}, ecs.Name{Value: "ant"})
		for i := 1; i < 50; i++ {
			app.World().SetParent(entities[i], entities[i/4])
			app.World().Spawn(flags[i%len(flags)], Position{}, Health{i})
		}
		app.SendInput(ecs.InputEvent{Kind: ecs.Press, Key: ecs.KeyD})
		frame := frameOf(b, app, moveRows, sendFrameNumber, func(hurt, ecs.EventReader[Damage]) {})
		frame()
		driver := inspect.Drive(app)
		earlier := driver.World().Snapshot(nil)
		frame()
		for _, c := range []struct {
			name string
			work func()
		}{
			{"frame", frame},
			{"snapshot", func() { driver.World().Snapshot(earlier) }},
			{"hash", func() { driver.World().Hash() }},
			{"restore", func() { _ = driver.Restore(earlier) }},
		} {
			b.Run(fmt.Sprint(count, "/", c.name), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					c.work()
				}
			})
		}
	}
}
