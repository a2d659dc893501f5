package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"maps"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

const (
	// A GIF counts time in hundredths of a second, and browsers slow down one that
	// changes more often than about every third.
	gifTick     = 10 * time.Millisecond
	minGIFDelay = 3 * gifTick
	// maxGIFPixels bounds the memory, since package gif wants all frames at once.
	maxGIFPixels = 1 << 30
)

// A gifEncoder stores only the cells that change, and leaves the rest of a frame transparent.
type gifEncoder struct {
	raster rasterizer
	file   gif.GIF
	// shown is the screen as the frames so far leave it, and pending a later one that is not due yet.
	shown, pending canvas.Canvas
	// now is the time that has been added. The last frame began at shownAt, and pending at pendingAt.
	now, shownAt, pendingAt time.Duration
	pixels                  int
}

func newGIF() Encoder { return &gifEncoder{raster: newRasterizer(1)} }

func (g *gifEncoder) Add(screen canvas.Canvas, duration time.Duration) error {
	g.pending, g.pendingAt = copyOf(screen), g.now
	g.now += duration
	if len(g.file.Image) > 0 && g.pendingAt-g.shownAt < minGIFDelay && duration < minGIFDelay {
		return nil
	}
	return g.showPending()
}

func (g *gifEncoder) Bytes() ([]byte, error) {
	if err := g.showPending(); err != nil {
		return nil, err
	}
	g.endFrame(g.now)
	g.file.Config = image.Config{Width: g.file.Image[0].Rect.Dx(), Height: g.file.Image[0].Rect.Dy()}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &g.file)
	return file.Bytes(), err
}

func (g *gifEncoder) showPending() error {
	changed, bounds := g.changedCells()
	if len(changed) == 0 {
		return nil
	}
	frame := image.NewRGBA(g.raster.pixels(bounds))
	g.pixels += frame.Rect.Dx() * frame.Rect.Dy()
	if g.pixels > maxGIFPixels {
		return fmt.Errorf("the GIF would hold more than the limit of %d million pixels. Take fewer frames, a smaller screen, or a .cast", maxGIFPixels>>20)
	}
	areas := make([]image.Rectangle, len(changed))
	for i, cell := range changed {
		areas[i] = g.raster.drawCell(frame, g.pending, cell.X, cell.Y)
	}
	if len(g.file.Image) > 0 {
		g.endFrame(g.pendingAt)
	}
	g.file.Image, g.file.Disposal = append(g.file.Image, paletted(frame, areas)), append(g.file.Disposal, gif.DisposalNone)
	g.shown, g.shownAt = g.pending, g.pendingAt
	return nil
}

// endFrame gives the last frame its delay. Rounding both ends keeps the errors from adding up.
func (g *gifEncoder) endFrame(at time.Duration) {
	ticks := int(at.Round(gifTick)/gifTick - g.shownAt.Round(gifTick)/gifTick)
	g.file.Delay = append(g.file.Delay, max(2, min(ticks, 0xffff)))
}

func (g *gifEncoder) changedCells() (cells []image.Point, bounds image.Rectangle) {
	width, height := g.pending.Size()
	for y := range height {
		for x := 0; x < width; x += cellsTaken(g.pending, x, y) {
			if len(g.file.Image) == 0 || g.pending.At(x, y) != g.shown.At(x, y) {
				cells = append(cells, image.Pt(x, y))
				bounds = bounds.Union(image.Rect(x, y, x+cellsTaken(g.pending, x, y), y+1))
			}
		}
	}
	return cells, bounds
}

// paletted returns those areas of a picture in their 255 commonest colours, on a
// transparent ground.
func paletted(picture *image.RGBA, areas []image.Rectangle) *image.Paletted {
	counts := map[color.RGBA]int{}
	eachPixel(areas, func(x, y int) { counts[picture.RGBAAt(x, y)]++ })
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	palette := color.Palette{color.Transparent}
	for _, c := range colors[:min(len(colors), 255)] {
		palette = append(palette, c)
	}
	indexes := make(map[color.RGBA]uint8, len(colors))
	for _, c := range colors {
		indexes[c] = uint8(1 + palette[1:].Index(c))
	}
	out := image.NewPaletted(picture.Rect, palette)
	eachPixel(areas, func(x, y int) { out.SetColorIndex(x, y, indexes[picture.RGBAAt(x, y)]) })
	return out
}

func eachPixel(areas []image.Rectangle, visit func(x, y int)) {
	for _, area := range areas {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				visit(x, y)
			}
		}
	}
}
