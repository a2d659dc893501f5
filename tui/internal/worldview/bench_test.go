package worldview

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas/canvastest"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

const benchWidth, benchHeight = 200, 50

func crowd(count int, sprite scene.Sprite) scene.Stage {
	world, random := newWorld(), rand.New(rand.NewPCG(1, 2))
	for i := range count {
		sprite.Color = scene.RGB([]uint32{0xff7585, 0x97dd7a, 0x74a8ff}[i%3])
		world.Spawn(scene.At(random.Float64()*1500-750, random.Float64()*1080-540), sprite)
	}
	return scene.StageOf(inspect.View(world))
}

// BenchmarkRatioDrawingGlyphsAndAPanel sets a whole screen, with 2,000 moving glyphs and a panel of
// styled text, beside only handing the same cells to tcell.
func BenchmarkRatioDrawingGlyphsAndAPanel(b *testing.B) {
	stage, th, c := crowd(2000, glyph("▲")), theme.New(theme.Dark, 0), canvas.New(benchWidth, benchHeight)
	display, bare := canvas.NewDisplay(canvastest.Screen(b, benchWidth, benchHeight)), canvastest.Screen(b, benchWidth, benchHeight)
	rows := strings.Repeat(th.Good.Render("✓ ")+th.System.Render("integrate")+th.Muted.Render("   after gravity   41 µs")+"\n", benchHeight)
	styles := make([]tcell.Style, benchWidth*benchHeight)
	var view View
	var ours, theirs time.Duration
	for step := 1; b.Loop(); step = -step {
		view.Pan(step, 0)
		start := time.Now()
		view.Draw(th.Frame(c.Sub(0, 0, 150, benchHeight), "World", "", true), th, stage, Marks{})
		th.Frame(c.Sub(150, 0, 50, benchHeight), "Systems", "", false).Draw(0, 0, rows)
		display.Show(c)
		ours += time.Since(start)

		for i := range styles {
			styles[i] = tcell.StyleDefault
			if color := c.At(i%benchWidth, i/benchWidth).Style.FG; color != 0 {
				styles[i] = styles[i].Foreground(tcell.NewHexColor(int32(color & 0xffffff)))
			}
		}
		start = time.Now()
		for i, style := range styles {
			bare.Put(i%benchWidth, i/benchWidth, c.At(i%benchWidth, i/benchWidth).Text, style)
		}
		bare.Show()
		theirs += time.Since(start)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "ratio")
	b.ReportMetric(1.5, "at-most")
}

func BenchmarkSpecks(b *testing.B) {
	for _, count := range []int{100, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			stage, th, c := crowd(count, scene.Sprite{Size: size(1, 1)}), theme.New(theme.Dark, 0), canvas.New(benchWidth, benchHeight)
			var view View
			for b.Loop() {
				view.Draw(c, th, stage, Marks{})
			}
		})
	}
}
