package layout

import (
	"image"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

const (
	// minSceneRows and minCodeRows each count the row of the title.
	minSceneRows, minCodeRows = 4, 6
	// maxLogRows is what Events takes below the code, where there is no guide.
	maxLogRows = 5
)

// isWide reports whether an area has room for code and a guide side by side.
func isWide(area image.Rectangle) bool { return area.Dx() >= wideWidth && area.Dy() >= wideHeight }

// workbench shows the sim at the top, and below it some code with the guide, or else with Events.
func (p Plan) workbench(area image.Rectangle, code panel.Name) []Place {
	companion, rows := panel.GuideName, maxLogRows
	if p.GuideHeight == nil {
		companion, p.Panels = panel.EventsName, []panel.Name{panel.WorldName}
	}
	p.Panels, p.Drawer = without(p.Panels, p.Drawer), ""
	scene := p.beside(area)
	if isWide(area) {
		side := box{name: companion}.sized(min(64, area.Dx()*2/5))
		return down(1, scene.sized(area.Dy()/3), across(1, box{name: code, weight: 1}, side)).place(area, nil)
	}
	if area.Dy() < minSceneRows+minCodeRows+minSize {
		return down(1, box{name: code, weight: 2}, box{name: companion, weight: 1}).place(area, nil)
	}
	if p.GuideHeight != nil {
		rows = p.GuideHeight(area.Dx(), area.Dy())
	}
	return p.stacked(area, scene, code, Place{Name: companion}, min(rows, area.Dy()-minSceneRows-minCodeRows))
}

// stacked puts three bands below each other. Rows are short here, so each title takes the place of the border above it.
func (p Plan) stacked(area image.Rectangle, scene box, code panel.Name, last Place, lastRows int) []Place {
	spare := area.Dy() - lastRows
	sceneRows := max(minSceneRows, min(spare*9/20, spare-minCodeRows))
	if p.Editing {
		sceneRows = max(minSceneRows, spare/3)
	}
	band := func(from, to int) image.Rectangle {
		return image.Rect(area.Min.X, area.Min.Y+from, area.Max.X, area.Min.Y+to)
	}
	middle := Place{Name: code, Area: band(sceneRows, spare+1)}
	if code == panel.EditorName {
		// The editor is drawn last, and must not cover the title below it.
		middle.Area, middle.IsOpenBelow = band(sceneRows, spare), true
	}
	last.Area = band(spare, area.Dy())
	return slices.Concat(scene.place(band(0, sceneRows+1), nil), []Place{middle, last})
}
