package layout

import (
	"image"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

// A box holds one panel, or other boxes side by side or one below another.
type box struct {
	name     panel.Name
	parts    []box
	vertical bool
	// A box has a size of its own, or else shares what is left by weight, up to maxSize if that is set.
	size, weight, maxSize int
}

func across(weight int, parts ...box) box {
	return box{weight: weight, parts: slices.DeleteFunc(parts, box.empty)}
}

func down(weight int, parts ...box) box {
	b := across(weight, parts...)
	b.vertical = true
	return b
}

func (b box) empty() bool { return b.name == "" && len(b.parts) == 0 }

func (b box) sized(size int) box {
	b.size = size
	return b
}

// minSize is a frame around one row.
const minSize = 3

func (b box) place(area image.Rectangle, places []Place) []Place {
	if b.name != "" && !area.Empty() {
		return append(places, Place{Name: b.name, Area: area})
	}
	start, length := area.Min.X, area.Dx()
	if b.vertical {
		start, length = area.Min.Y, area.Dy()
	}
	for i, size := range b.share(length) {
		part := image.Rect(start, area.Min.Y, start+size, area.Max.Y)
		if b.vertical {
			part = image.Rect(area.Min.X, start, area.Max.X, start+size)
		}
		places, start = b.parts[i].place(part, places), start+size
	}
	return places
}

// share divides a length among the parts. The last ones get nothing if it is too short for all.
func (b box) share(length int) []int {
	parts := b.parts[:min(len(b.parts), max(1, length/minSize))]
	if len(parts) == 0 {
		return nil
	}
	sizes, spare, weights := make([]int, len(parts)), length-minSize*len(parts), 0
	for i, part := range parts {
		sizes[i] = minSize
		if part.size == 0 {
			weights += part.weight
			continue
		}
		extra := max(0, min(part.size-minSize, spare))
		sizes[i], spare = sizes[i]+extra, spare-extra
	}
	for i, part := range parts {
		if part.size == 0 {
			extra := (spare*part.weight + weights/2) / weights
			if part.maxSize > 0 {
				extra = min(extra, max(0, part.maxSize-minSize))
			}
			sizes[i], spare, weights = sizes[i]+extra, spare-extra, weights-part.weight
		}
	}
	sizes[0] += spare
	return sizes
}
