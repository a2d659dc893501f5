package canvas

import (
	"math/bits"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// lookalikes gives, for each ASCII character, those that it stands in for.
var lookalikes = func() map[rune]string {
	table := map[rune]string{}
	for ascii, others := range map[string]string{
		"-": "─━═╌┄┈╴╶–—−▱▭", "|": "│┃║╎┆┊▏▎▍▕¦", "/": "╱↗↙◤▞", `\`: "╲↘↖◥▚",
		"+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬╒╕╘╛✓✔✚±",
		"#": "█▓▉▊▋▌▐▇▆■▰▣▪◼▬▙▟▛▜", ":": "▒⋮", ".": "░·…∙⋅▁˙", "_": "▂▃", "=": "▄▅≡⏸‖", `"`: "▀“”",
		">": "▶▷►▸▹→⇒›»❯➜≥↳⏵", "<": "◀◁◄◂◃←⇐‹«❮≤↩↵⏎", "^": "▲△▴↑⇧", "v": "▼▽▾↓",
		"o": "○◯◦◌◇□▫°", "O": "◎◉⊙", "%": "◈", "*": "●•◆★☆✦✧✶✷✸✹✳☀♥♦♣♠❄⚡", "x": "×✗✘✕╳⊘",
		"u": "µ", "'": "‘’", "~": "≈∿↔⇄↕↻⟳", "!": "⚠≠⚑", "d": "Δ", "8": "∞",
	} {
		for _, other := range others {
			table[other] = ascii
		}
	}
	return table
}()

// ToASCII replaces every other character with the nearest that ASCII has.
func (c Canvas) ToASCII() {
	for y := range c.area.Dy() {
		row := c.row(y)
		for x, cell := range row {
			if len(cell.Text) != 1 {
				row[x].Text = nearestASCII(cell.Text)
			}
		}
	}
}

func nearestASCII(char string) string {
	if char == "" {
		return " "
	}
	r, _ := utf8.DecodeRuneInString(char)
	if ascii, ok := lookalikes[r]; ok {
		return ascii
	}
	if firstBraille <= r && r <= lastBraille {
		dots := bits.OnesCount(uint(r - firstBraille))
		return " .::**###"[dots : dots+1]
	}
	if unaccented := norm.NFKD.String(char); unaccented[0] < utf8.RuneSelf {
		return unaccented[:1]
	}
	return "?"
}
