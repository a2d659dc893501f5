package canvas

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func TestDrawingIsClippedToTheWindow(t *testing.T) {
	c := New(6, 4)
	c.Fill(".", Style{})
	c.Sub(1, 1, 4, 2).Draw(-1, -1, "above\nabcdefg\nx日本語\nbelow")
	c.Sub(4, 3, 9, 9).Print(1, 0, "日", Style{})
	c.Sub(2, 2, -1, -1).Fill("!", Style{})
	Canvas{}.Draw(0, 0, "\x1b[1mnowhere")
	if got, want := c.String(), "......\n.bcde.\n.日本.\n.....\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOverwritingHalfOfAWideCharacterBlanksTheRest(t *testing.T) {
	c := New(7, 1)
	c.Print(0, 0, "日本語!", Style{})
	c.Sub(1, 0, 2, 1).Fill("x", Style{})
	if got, want := c.String(), " xx 語!\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStyles(t *testing.T) {
	all := Style{FG: Hex(0x010203), BG: Hex(0), Attrs: Bold | Dim | Italic | Underline | Reverse}
	for styled, want := range map[string]Style{
		all.Sequence():                        all,
		all.Sequence() + "\x1b[m":             {},
		"\x1b[1;4;38;2;1;2;3m\x1b[22;39m":     {Attrs: Underline},
		"\x1b[38;2;255;0;0;48;2;255;255;255m": {FG: Hex(0xff0000), BG: Hex(0xffffff)},
		"\x1b[2J\x1b]0;title\a\x1b[>4;2m\r":   {},
	} {
		c := New(1, 1)
		c.Draw(0, 0, styled+"x")
		if got := c.At(0, 0); got != (Cell{"x", want}) {
			t.Errorf("%q: got %+v, want %+v", styled, got, want)
		}
	}
}

// The column after a character must be the same for lipgloss, the canvas and tcell.
func TestEveryCharacterIsMeasuredOneWay(t *testing.T) {
	c := New(8, 1)
	for r := rune(0x80); r < 0x20000; r++ {
		if !unicode.IsGraphic(r) {
			continue
		}
		c.Clear()
		line := string(r) + "|"
		end, drawn := c.Print(0, 0, line, Style{}), 0
		for _, cell := range c.row(0) {
			drawn += uniseg.StringWidth(cell.Text)
		}
		if end != text.Width(line) || drawn != 8 {
			t.Errorf("%U: lipgloss says %d, the canvas %d, and tcell draws %d of 8", r, text.Width(line), end, drawn)
		}
	}
}

func TestSyllablesStayWholeAndTakeTheCellsThatATerminalGivesThem(t *testing.T) {
	for word, cells := range map[string]int{"कक्षा": 4, "नमस्ते": 4, "বাংলা": 5, "ক্ষমা": 4, "தமிழ்": 4, "น้ำ": 2, "สวัสดี": 4} {
		c := New(9, 1)
		c.Print(0, 0, text.Fit(word, 7)+"|", Style{})
		if want := word + strings.Repeat(" ", 7-cells) + "|\n"; c.String() != want || c.At(7, 0).Text != "|" {
			t.Errorf("got %q, want %q", c.String(), want)
		}
		for width := range 12 {
			for _, line := range append(text.Wrap(word+" "+word+word, width+3), text.Truncate(word+word, width+3)) {
				if text.Width(line) > width+3 {
					t.Errorf("%q is wider than %d", line, width+3)
				}
			}
		}
	}
	c := New(6, 1)
	c.Print(0, 0, "বাংলা|", Style{})
	c.Set(2, 0, "x", Style{})
	if got, want := c.String(), "  xলা|\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASCII(t *testing.T) {
	c := New(20, 1)
	c.Print(0, 0, "╭─▶ é 2µs 日"+Dot(0, 0).String()+(Dot(1, 3)|Dot(2, 4)|Dot(0, 1)).String(), Style{})
	c.ToASCII()
	if got, want := c.String(), "+-> e 2us ? .:\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheScreenFollowsTheCanvas(t *testing.T) {
	screen := tcell.NewSimulationScreen("")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	random := rand.New(rand.NewPCG(1, 2))
	display, c := NewDisplay(screen), New(12, 3)
	words := []string{"a", "日本", "e\u0301", "  ", "█"}
	for range 500 {
		c.Print(random.IntN(14)-1, random.IntN(3), words[random.IntN(len(words))], Style{FG: Hex(random.Uint32N(3))})
		display.Show(c)
		for i := range 12 * 3 {
			want := c.At(i%12, i/12)
			if char, style, _ := screen.Get(i%12, i/12); want.Text != "" && (char != want.Text || style != want.Style.tcell(screen.Colors())) {
				t.Fatalf("cell %d shows %q, want %+v", i, char, want)
			}
		}
	}
}

func TestReducedColoursAvoidThoseThatTerminalsRedefine(t *testing.T) {
	for index := range 256 {
		if got := Hex(uint32(tcell.PaletteColor(index).Hex())).tcell(256); got < tcell.Color16 || index >= 16 && got != tcell.PaletteColor(index) {
			t.Errorf("the colour of entry %d is drawn as %v", index, got)
		}
	}
}

func FuzzDraw(f *testing.F) {
	f.Add("\x1b[38;2;1;2;3m日本\x1b[m\n\x1b]8;;x\x1b\\e\u0301\t\u009b\xff\x1b")
	f.Fuzz(func(t *testing.T, styled string) {
		c := New(6, 2)
		c.Draw(-1, 0, styled)
		shown := strings.ReplaceAll(c.String(), "\n", "")
		if !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl) {
			t.Errorf("shows %q", shown)
		}
	})
}
