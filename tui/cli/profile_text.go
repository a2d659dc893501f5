package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/profile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

const proseWidth = 79

// printProfile prints the table, and then what stands out.
func (p *program) printProfile(report profile.Report) {
	out := p.stdout
	rows := [][]string{{"system", "share", "median", "max", "runs", "rows", "moves", "stage", "lines"}}
	for _, s := range report.Systems {
		matched, lines := mean(s.Rows), text.Grouped(s.CacheLines[memory.Tables])
		if len(s.Queries()) == 0 {
			matched, lines = "-", "-" // It may loop through data of its own, which the engine cannot count.
		}
		rows = append(rows, []string{
			english.Safe(s.Title()), text.Percent(s.Share), text.Duration(s.Median), text.Duration(s.Max),
			text.Grouped(s.Runs), matched, mean(s.Moves()), strconv.Itoa(s.Stage), lines,
		})
	}
	widths := alignFigures(rows)
	group := func(title string, from, to int) string {
		width := -2
		for _, each := range widths[from:to] {
			width += each + 2
		}
		return "  " + text.Fit(title+" "+strings.Repeat("-", width), width+1)[:width]
	}
	out.printStyled(out.muted(strings.Repeat(" ", widths[0]) + group("measured", 1, 4) + group("counted", 4, 7) + group("model", 7, 9)))
	out.printStyled(out.heading(strings.Join(rows[0], "  ")))
	for _, row := range rows[1:] {
		out.printStyled(out.name(row[0]), "  ", out.plain(strings.Join(row[1:], "  ")))
	}
	for _, paragraph := range [][]string{measuredRemarks(report), modelRemarks(report)} {
		if len(paragraph) > 0 {
			out.printStyled("\n", text.Paragraph(english.Safe(strings.Join(paragraph, " ")), proseWidth))
		}
	}
}

// alignFigures pads the first column at the right, and the others at the left. It returns their widths.
func alignFigures(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], text.Width(cell))
		}
	}
	for _, row := range rows {
		row[0] = text.Fit(row[0], widths[0])
		for i := 1; i < len(row); i++ {
			row[i] = strings.Repeat(" ", widths[i]-text.Width(row[i])) + row[i]
		}
	}
	return widths
}

// mean keeps the decimals only of a small number.
func mean(n float64) string {
	switch {
	case n >= 10:
		return text.Grouped(int(math.Round(n)))
	case n > 0 && n < 0.1:
		return "<0.1"
	}
	return strconv.FormatFloat(math.Round(n*10)/10, 'f', -1, 64)
}

func measuredRemarks(report profile.Report) []string {
	const frameTime = time.Second / 60
	slowest := report.Systems[0]
	first := fmt.Sprintf("%s takes most time: %s of all.", slowest.Title(), text.Percent(slowest.Share))
	switch {
	case len(report.Systems) > 1 && report.Systems[1].Share > 0.85*slowest.Share:
		first += fmt.Sprintf(" %s is so close that the two can change places in the next profile.", report.Systems[1].Title())
	case !slowest.IsInEveryFrame():
		first += fmt.Sprintf(" It is in %s, and does not run in every frame.", slowest.Heading())
	case slowest.Rows >= 10:
		first += fmt.Sprintf(" That is about %s ns for each of its rows.", mean(float64(slowest.Total)/float64(slowest.Runs)/slowest.Rows))
	}
	remarks := []string{first, fmt.Sprintf("On average, the systems of a frame take %s. At 60 fps, a frame lasts %s.",
		text.Duration(report.Frame.OneCore), text.Duration(frameTime))}

	regular := slices.DeleteFunc(slices.Clone(report.Systems), func(s profile.System) bool { return !s.IsInEveryFrame() })
	if len(regular) == 0 {
		return remarks
	}
	if s := slices.MaxFunc(regular, func(a, b profile.System) int { return cmp.Compare(a.Max, b.Max) }); s.Max > frameTime/2 && s.Max > 10*s.Median {
		remarks = append(remarks, fmt.Sprintf("One run of %s took %s, far more than usual. If the next profile shows that again, it is not by chance.",
			s.Title(), text.Duration(s.Max)))
	}
	if s := slices.MaxFunc(regular, func(a, b profile.System) int { return cmp.Compare(a.Moves(), b.Moves()) }); s.Moves() >= 100 {
		remarks = append(remarks, fmt.Sprintf("%s moves %s entities to another table in a run, and each move copies a whole row. "+
			"For what changes that often, a field costs less than a tag.", s.Title(), mean(s.Moves())))
	}
	return remarks
}

func modelRemarks(report profile.Report) (remarks []string) {
	if s := report.Systems[0]; s.CacheLines[memory.Tables] > 0 {
		remarks = append(remarks, fmt.Sprintf("By the model, the loops of %s fetch %s from tables in the last frame. They would fetch %s from objects, and %s from sparse sets.",
			s.Title(), text.Count(s.CacheLines[memory.Tables], "cache line"), text.Grouped(s.CacheLines[memory.Objects]), text.Grouped(s.CacheLines[memory.Sparse])))
	}
	if report.Frame.Gain() == 1 {
		return append(remarks, "The slow systems wait for each other, so running systems side by side would gain almost nothing.")
	}
	return append(remarks, fmt.Sprintf("Running systems side by side could make a frame at most %.1f times as fast.", report.Frame.Gain()))
}
