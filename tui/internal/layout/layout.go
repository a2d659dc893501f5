// Package layout decides where on the screen each panel goes.
package layout

import (
	"image"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// A Plan says which panels want a place.
type Plan struct {
	Panels []panel.Name
	// Drawer is the one of Tables, Memory, Stages, Source and Console that is open, if any.
	Drawer panel.Name
	Focus  panel.Name
	// Maximised gives the whole area to the panel with the focus.
	Maximised bool
	// HasCode is set while the editor wants a place, and Editing while it has the keys too.
	HasCode, Editing bool
	// Inspecting is set when the Inspector matters more than the Systems panel.
	Inspecting bool
	// Selecting is set while an entity is selected, so that the Inspector has values to show.
	Selecting bool
	// Stepping is set while there are a system's changes for the Inspector to show.
	Stepping bool
	// InSystem is set while the user steps by rows or lines, whose changes the Inspector shows.
	InSystem bool
	// AtLine is set while Source and the Inspector show a line of a script, and need all the room that they can get.
	AtLine bool
	// SystemsHeight is the most that the Systems panel could use.
	SystemsHeight int
	// SteadySteps is set while Fixed steps needs only one row.
	SteadySteps bool
	// ConsoleHeight is how many rows of some width would show the Console's latest answer.
	ConsoleHeight func(width int) int
	// GuideHeight is how many rows the guide would like of an area. It is nil without a guide.
	GuideHeight func(width, height int) int
}

// A Place is where a panel goes. Where two overlap, the later one lies on top.
type Place struct {
	Name panel.Name
	Area image.Rectangle
	// IsOpenBelow is set if the area has no row for the bottom border.
	IsOpenBelow bool
}

const (
	// From this size on, the screen is wide, and the core panels need not make way for a drawer.
	wideWidth, wideHeight = 110, 28
	// Below this size there is room for one panel only.
	narrowWidth, lowHeight = 56, 11
	fixedHeight            = 5
	// Memory and Stages need this size, frame included. A guide and its panels make way for them.
	modelWidth, modelHeight = 72, 13
)

// Arrange places the panels in an area. A panel for which there is no room is left out.
func Arrange(area image.Rectangle, plan Plan) []Place {
	if plan.Maximised {
		return []Place{{Name: plan.Focus, Area: area}}
	}
	if plan.HasCode {
		return plan.workbench(area, panel.EditorName)
	}
	if plan.GuideHeight != nil {
		return plan.guided(area)
	}
	switch {
	case area.Dx() < narrowWidth || area.Dy() < lowHeight:
		// There is no room to share, so Tab turns the pages.
		return plan.box(plan.Focus, 1).place(area, nil)
	case isWide(area):
		return plan.wide(area).place(area, nil)
	}
	return plan.compact(area).place(area, nil)
}

// LentToConsole returns the columns and rows that World has lost to the Console.
func LentToConsole(area image.Rectangle, plan Plan) image.Point {
	if plan.Drawer != panel.ConsoleName {
		return image.Point{}
	}
	closed := plan
	closed.Drawer, closed.Panels = "", without(plan.Panels, panel.ConsoleName)
	if usual := sizeOfWorld(area, closed); usual != (image.Point{}) {
		return usual.Sub(sizeOfWorld(area, plan))
	}
	return image.Point{}
}

func sizeOfWorld(area image.Rectangle, plan Plan) image.Point {
	for _, place := range Arrange(area, plan) {
		if place.Name == panel.WorldName {
			return place.Area.Size()
		}
	}
	return image.Point{}
}

func without(names []panel.Name, unwanted panel.Name) []panel.Name {
	return slices.DeleteFunc(slices.Clone(names), func(name panel.Name) bool { return name == unwanted })
}

// guided puts a guide across the bottom. Code needs the full width, so in a compact
// window the Source drawer lies above a short guide, and covers a long one.
func (p Plan) guided(area image.Rectangle) []Place {
	band, rows := Place{Name: panel.GuideName, Area: area}, p.GuideHeight(area.Dx(), area.Dy())
	if p.Drawer == panel.SourceName && area.Dx() < wideWidth {
		if rows+2*minCodeRows <= area.Dy() {
			return p.workbench(area, panel.SourceName)
		}
		band.Name, rows, p.Drawer = panel.SourceName, max(rows, area.Dy()*3/7), ""
		p.Panels = without(p.Panels, panel.SourceName)
	}
	if p.Drawer.IsModel() {
		rows = min(rows, max(minSize, area.Dy()-modelHeight))
	}
	band.Area.Min.Y = area.Max.Y - max(0, min(rows, area.Dy()))
	area.Max.Y = band.Area.Min.Y
	return p.beside(area).place(area, []Place{band})
}

// beside puts a guide's panels in a row. Where they would be too narrow, the one
// with the focus and the drawer stay.
func (p Plan) beside(area image.Rectangle) box {
	const minWidth = 26
	names := without(p.Panels, panel.GuideName)
	room := max(1, area.Dx()/minWidth)
	if p.Drawer.IsModel() {
		room = max(1, 1+(area.Dx()-modelWidth)/minWidth)
	} else if p.Drawer != "" {
		room = max(1, room-1)
	}
	var boxes []box
	for i, name := range slices.Backward(names) {
		if len(names) > room && name != p.Focus && name != p.Drawer {
			names = slices.Delete(names, i, i+1)
		}
	}
	for _, name := range names {
		weight := 2
		if name.IsModel() {
			weight = 5
		} else if name == p.Drawer {
			weight = 3
		}
		boxes = append(boxes, p.box(name, weight))
	}
	return across(1, boxes...)
}

func (p Plan) wide(area image.Rectangle) box {
	sideWidth, bottomHeight := min(60, max(40, area.Dx()/3)), max(8, area.Dy()/4)
	middle := p.box(panel.PlotsName, 8)
	bottom := p.box(panel.EventsName, 1).sized(bottomHeight + p.boost(panel.EventsName, 6))
	side := []box{p.systems(7), p.fixed(bottomHeight), p.box(panel.InspectorName, 5+p.boost(panel.InspectorName, 5))}
	switch {
	case p.AtLine && p.Focus != panel.PlotsName:
		middle, side[2].weight = p.box(p.Drawer, 22), 9
		bottom = bottom.sized(minSize + 2 + p.boost(panel.EventsName, 9))
	case p.Drawer == panel.ConsoleName:
		bottom = p.console(area.Dx()-sideWidth, bottomHeight, area.Dy()/2)
		side = append(side, p.box(panel.EventsName, 3+p.boost(panel.EventsName, 5)))
	case p.Drawer.IsModel() && p.Focus != panel.PlotsName && p.Focus != panel.EventsName:
		middle, bottom = p.box(p.Drawer, 40), box{}
	case p.Drawer != "" && p.Focus != panel.PlotsName:
		middle = p.box(p.Drawer, 11)
	}
	return across(1, down(2, p.box(panel.WorldName, 12), middle, bottom), down(1, side...).sized(sideWidth))
}

func (p Plan) compact(area image.Rectangle) box {
	sideWidth := min(44, max(34, area.Dx()*9/20))
	world := p.box(panel.WorldName, 6)
	systems := p.systems(9 + p.boost(panel.SystemsName, 30))
	inspector := p.box(panel.InspectorName, 7+p.boost(panel.InspectorName, 14))
	if !p.Inspecting && !p.Stepping && !p.Selecting {
		systems.weight, inspector.weight = 100, 1 // it gets what Systems cannot use
	}
	plots := p.box(panel.PlotsName, 4)
	if p.Drawer != "" {
		// A drawer needs the full width, so it takes the place of the lesser panels.
		side := p.box(panel.SystemsName, 1)
		if (p.Inspecting || p.InSystem) && p.Focus != panel.SystemsName && !inspector.empty() || side.empty() {
			side = inspector
		}
		if slices.Contains([]panel.Name{panel.InspectorName, panel.EventsName, panel.FixedName, panel.PlotsName}, p.Focus) {
			side = p.box(p.Focus, 1)
		}
		drawer := p.box(p.Drawer, 1)
		if p.Drawer.IsModel() {
			drawer.weight = 4
		}
		if p.Drawer == panel.ConsoleName {
			drawer = p.console(area.Dx(), minSize+(area.Dy()-5)/3, area.Dy()/2)
		}
		return down(1, across(1, world, side.sized(sideWidth)), drawer)
	}
	if !plots.empty() && !p.Inspecting && !p.Stepping && p.Focus != panel.SystemsName {
		inspector, plots = p.box(panel.PlotsName, 100), box{}
	}
	return across(1,
		down(1, world, plots, p.box(panel.EventsName, 3-plots.weight/2+p.boost(panel.EventsName, 6))),
		down(1, systems, p.fixed(fixedHeight+p.boost(panel.FixedName, 3)), inspector).sized(sideWidth),
	)
}

func (p Plan) systems(weight int) box {
	b := p.box(panel.SystemsName, weight)
	b.maxSize = p.SystemsHeight
	return b
}

func (p Plan) fixed(fullHeight int) box {
	if p.SteadySteps && p.Focus != panel.FixedName {
		return p.box(panel.FixedName, 1).sized(minSize)
	}
	return p.box(panel.FixedName, 1).sized(fullHeight)
}

// console takes the rows of Events. It takes some of World's only for a long answer, or with the focus.
func (p Plan) console(width, least, most int) box {
	if p.Focus == panel.ConsoleName {
		least = most
	}
	return p.box(panel.ConsoleName, 1).sized(max(least, min(p.ConsoleHeight(width), most)))
}

// boost is the room that a panel gains from having the focus.
func (p Plan) boost(name panel.Name, by int) int {
	if p.Focus == name {
		return by
	}
	return 0
}

func (p Plan) box(name panel.Name, weight int) box {
	if name == "" || name != p.Drawer && !slices.Contains(p.Panels, name) {
		return box{}
	}
	return box{name: name, weight: weight}
}
