package layout

import (
	"image"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

func TestPanelsTileTheAreaAtEverySize(t *testing.T) {
	core := []panel.Name{panel.WorldName, panel.SystemsName, panel.InspectorName, panel.EventsName, panel.FixedName}
	plans := map[string]Plan{
		"core":   {Panels: core, SystemsHeight: 9},
		"plots":  {Panels: append(slices.Clone(core), panel.PlotsName), Inspecting: true},
		"drawer": {Panels: append(slices.Clone(core), panel.PlotsName, panel.TablesName), Drawer: panel.TablesName},
		"console": {
			Panels: append(slices.Clone(core), panel.PlotsName, panel.ConsoleName), Drawer: panel.ConsoleName,
			ConsoleHeight: func(int) int { return 12 }, SteadySteps: true,
		},
		"guide": {Panels: append(slices.Clone(core[:3]), panel.GuideName), GuideHeight: func(int, int) int { return 7 }},
	}
	for name, plan := range plans {
		for _, plan.Focus = range plan.Panels {
			for width := 0; width < 150; width += 7 {
				for height := range 45 {
					area := image.Rect(0, 1, width, 1+height)
					if problem := problemWith(Arrange(area, plan), area, plan.Focus); problem != "" {
						t.Fatalf("%s, %dx%d, focus on %s: %s", name, width, height, plan.Focus, problem)
					}
				}
			}
		}
	}
}

func problemWith(places []Place, area image.Rectangle, focus panel.Name) string {
	covered := 0
	for i, place := range places {
		if !place.Area.In(area) || slices.ContainsFunc(places[:i], func(p Place) bool { return p.Area.Overlaps(place.Area) }) {
			return string(place.Name) + " is out of place"
		}
		covered += place.Area.Dx() * place.Area.Dy()
	}
	if covered != area.Dx()*area.Dy() {
		return "there is a gap"
	}
	if area.Dx() > 0 && area.Dy() > 7 && !slices.ContainsFunc(places, func(p Place) bool { return p.Name == focus }) {
		return "the focus is hidden"
	}
	return ""
}
