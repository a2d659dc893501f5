package picture

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

var plain = canvas.Style{FG: canvas.Hex(0xffffff), BG: canvas.Hex(0x000080)}

func screenOf(lines ...string) canvas.Canvas {
	screen := canvas.New(30, len(lines))
	screen.Fill(" ", plain)
	for y, line := range lines {
		screen.Print(0, y, line, plain)
	}
	return screen
}

func encode(t *testing.T, format Format, each time.Duration, screens ...canvas.Canvas) []byte {
	t.Helper()
	encoder := format.New()
	for _, screen := range screens {
		if err := encoder.Add(screen, each); err != nil {
			t.Fatal(err)
		}
	}
	data, err := encoder.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// walk is a wide character that moves through a line of text.
func walk(steps int) (screens []canvas.Canvas) {
	for i := range steps {
		screen := screenOf("╭─ a title ─╮", strings.Repeat(" ", i%20)+"猫⣿"+fmt.Sprint(i))
		screen.Print(i%9, 0, "x", canvas.Style{FG: canvas.Hex(0xff0000), BG: plain.BG, Attrs: canvas.Reverse})
		screens = append(screens, screen)
	}
	return screens
}

func TestTextStaysTextInSVG(t *testing.T) {
	const hostile = `</text><script>a && "b"`
	var svg struct {
		Text []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(encode(t, SVG, 0, screenOf(hostile, "│ Player 1v1  é│")), &svg); err != nil {
		t.Fatal(err)
	}
	if want := []string{hostile, "Player 1v1", "é"}; !slices.Equal(svg.Text, want) {
		t.Errorf("got %q, want %q", svg.Text, want)
	}
}

func TestLinesAndBlocksJoinUp(t *testing.T) {
	picture, err := png.Decode(bytes.NewReader(encode(t, PNG, 0, screenOf("╭──╮▄▄", "│  │██", "╰──╯▀▀"))))
	if err != nil {
		t.Fatal(err)
	}
	const w, h = 2 * cellWidth, 2 * cellHeight
	for name, area := range map[string]image.Rectangle{
		"the top line":  image.Rect(w-2, h/2-2, 3*w+1, h/2),
		"the left line": image.Rect(w/2-2, h-2, w/2, 2*h+2),
		"the blocks":    image.Rect(4*w, h/2, 6*w, 2*h+h/2),
	} {
		eachPixel([]image.Rectangle{area}, func(x, y int) {
			if r, _, _, _ := picture.At(x, y).RGBA(); r < 0xe000 {
				t.Fatalf("%s has a gap at %d, %d", name, x, y)
			}
		})
	}
}

func TestAGIFEndsOnItsLastScreenAndKeepsTime(t *testing.T) {
	screens := walk(60)
	file, err := gif.DecodeAll(bytes.NewReader(encode(t, GIF, time.Second/60, screens...)))
	if err != nil {
		t.Fatal(err)
	}
	got, ticks := image.NewRGBA(file.Image[0].Rect), 0
	for i, frame := range file.Image {
		draw.Draw(got, frame.Rect, frame, frame.Rect.Min, draw.Over)
		ticks += file.Delay[i]
	}
	last, err := gif.Decode(bytes.NewReader(encode(t, GIF, 0, screens[59])))
	if err != nil {
		t.Fatal(err)
	}
	want := image.NewRGBA(last.Bounds())
	draw.Draw(want, want.Rect, last, image.Point{}, draw.Src)
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Error("the frames do not add up to the last screen")
	}
	if ticks < 100 || ticks > 101 || slices.Min(file.Delay) < 2 {
		t.Errorf("a second has the delays %v", file.Delay)
	}
}

func TestACastPlaysItsScreensInATerminal(t *testing.T) {
	screens := walk(25)
	header, events, _ := bytes.Cut(encode(t, Cast, time.Second, screens...), []byte("\n"))
	var size struct{ Width, Height int }
	if err := json.Unmarshal(header, &size); err != nil {
		t.Fatal(err)
	}
	terminal, shown := vt.NewEmulator(size.Width, size.Height), map[float64]string{}
	for line := range bytes.Lines(events) {
		var at float64
		var kind, output string
		if err := json.Unmarshal(line, &[]any{&at, &kind, &output}); err != nil {
			t.Fatal(err)
		}
		_, _ = terminal.WriteString(output)
		shown[at] = terminal.String()
	}
	for second, screen := range screens {
		if got := shown[float64(second)]; !slices.Equal(strings.Fields(got), strings.Fields(screen.String())) {
			t.Fatalf("second %d shows\n%s\nwant\n%s", second, got, screen)
		}
	}
}

func TestAPictureReplacesOnlyItsOwnKind(t *testing.T) {
	formats := []Format{SVG, PNG, GIF, Cast}
	for _, written := range formats {
		path := filepath.Join(t.TempDir(), "picture")
		if err := userfile.Write(path, written.Kind, encode(t, written, time.Second, screenOf("a"))); err != nil {
			t.Fatal(err)
		}
		for _, next := range formats {
			if err := userfile.Check(path, next.Kind); (err == nil) != (next.Ending == written.Ending) {
				t.Errorf("a %s over a %s: %v", next.Ending, written.Ending, err)
			}
		}
	}
}
