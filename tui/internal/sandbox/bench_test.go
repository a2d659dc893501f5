package sandbox

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// storm is the yard with 2,000 glyphs blowing through it.
var storm = sims.Sim{Name: "storm", Build: func(app *ecs.App, params sims.Params) error {
	type Leaf struct{}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		color := scene.RGB([]uint32{0xff7585, 0x97dd7a, 0x74a8ff}[i%3])
		app.World().Spawn(Leaf{}, scene.At(random.Float64()*1800-900, random.Float64()*1080-540), scene.Sprite{Glyph: "▲", Color: color})
	}
	app.AddSystem(func(leaves ecs.Query2[ecs.Mut[scene.Transform], Leaf], log ecs.Log) {
		for _, row := range leaves.All() {
			transform, _ := row.Get()
			transform.Position.X += 14
			if transform.Position.X > 900 {
				transform.Position.X -= 1800
			}
		}
		log.Printf("gust %d", random.Int())
	})
	return yard.Build(app, params)
}}

// BenchmarkRatioDrawingAllPanels draws 200×50 with 2,000 moving glyphs and all panels, beside
// only setting the same cells in tcell and calling Show.
func BenchmarkRatioDrawingAllPanels(b *testing.B) {
	const width, height = 200, 50
	u := open(b, storm, width, height).press("p")
	display, bare := canvas.NewDisplay(screenToNowhere(b, width, height)), screenToNowhere(b, width, height)
	styles := make([]tcell.Style, width*height)
	var ours, theirs time.Duration
	for b.Loop() {
		u.session.Tick(1)
		u.deliver(u.Work(u.now)())
		start := time.Now()
		u.Draw(u.screen, u.now)
		display.Show(u.screen)
		ours += time.Since(start)

		for i := range styles {
			styles[i] = tcell.StyleDefault
			if color := u.screen.At(i%width, i/width).Style.FG; color != 0 {
				styles[i] = styles[i].Foreground(tcell.NewHexColor(int32(color & 0xffffff)))
			}
		}
		start = time.Now()
		for i, style := range styles {
			bare.Put(i%width, i/width, u.screen.At(i%width, i/width).Text, style)
		}
		bare.Show()
		theirs += time.Since(start)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(theirs), "ratio")
	b.ReportMetric(1.5, "at-most")
}

// BenchmarkPanels fills 200×50 with one panel, in a small world and in a very large one.
func BenchmarkPanels(b *testing.B) {
	for _, size := range []struct{ entities, tables, systems int }{{1000, 16, 50}, {1_000_000, 1024, 500}} {
		u := open(b, crowded(size.entities, size.tables, size.systems), 200, 50).press("T Z")
		for _, name := range []panel.Name{panel.SystemsName, panel.InspectorName, panel.TablesName} {
			b.Run(fmt.Sprintf("%s/%d", name, size.entities), func(b *testing.B) {
				for u.workspace.focus(name); b.Loop(); {
					u.Draw(u.screen, u.now)
				}
			})
		}
	}
}
