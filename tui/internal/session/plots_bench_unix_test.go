//go:build unix

package session

import (
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/testdata/epidemic"
)

// processorTime returns how much of it some work takes. Other programs change that little.
func processorTime(b *testing.B, work func()) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	runtime.GC()
	before := used()
	work()
	return used() - before
}

// BenchmarkRatioFillingPlots sets what an epidemic's four plots cost at frame 500 beside going there without any.
func BenchmarkRatioFillingPlots(b *testing.B) {
	const frame = 500
	unplotted := epidemic.Sim
	unplotted.Plots = nil
	arrive := func(s *Session) {
		s.Goto(frame)
		settle(s)
	}
	draw := func(b *testing.B, s *Session) {
		if plots := drawPlots(s); len(plots) != 4 || len(plots[3].Values) != frame+1 {
			b.Fatalf("the plots are %v", plots)
		}
	}
	b.Run("the sim's own", func(b *testing.B) {
		with, without := time.Hour, time.Hour
		for b.Loop() {
			plain, plotted := openSim(b, unplotted, 0), openSim(b, epidemic.Sim, 0)
			without = min(without, processorTime(b, func() { arrive(plain) }))
			// Sampling is part of the move, so its cost is the difference.
			with = min(with, processorTime(b, func() { arrive(plotted); draw(b, plotted) }))
			_, _ = plain.Close(), plotted.Close() // They have no files.
		}
		b.ReportMetric(float64(max(0, with-without))/float64(without), "ratio")
		b.ReportMetric(1, "at-most")
	})
	b.Run("added on arrival", func(b *testing.B) {
		filling, going := time.Hour, time.Hour
		for b.Loop() {
			s := openSim(b, unplotted, 0)
			going = min(going, processorTime(b, func() { arrive(s) }))
			for _, expression := range epidemic.Sim.Plots {
				s.Exec("plot "+expression, time.Time{})
			}
			filling = min(filling, processorTime(b, func() { draw(b, s) }))
			_ = s.Close()
		}
		b.ReportMetric(float64(filling)/float64(going), "ratio")
		b.ReportMetric(1, "at-most")
	})
}
