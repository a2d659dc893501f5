package main

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

var (
	result    = regexp.MustCompile(`^` + prefix + `(\S*?)(?:-\d+)?\s+\d+\s+(.*)`)
	wordStart = regexp.MustCompile(`[A-Z]`)
)

// writeTable turns the output of go test into Markdown, and reports whether every target is met.
func writeTable(w io.Writer, output string) (allMet bool) {
	const row = "| %-58s | %6s | %-14s |\n"
	fmt.Fprintf(w, row, "Work", "Ratio", "Target")
	fmt.Fprintf(w, row, strings.Repeat("-", 58), "-----:", strings.Repeat("-", 14))
	allMet = true
	for line := range strings.Lines(output) {
		match := result.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		metrics := metricsOf(match[2])
		if ratio, ok := metrics["ratio"]; ok {
			target, met := judge(ratio, metrics)
			if !met {
				target, allMet = target+" missed", false
			}
			fmt.Fprintf(w, row, title(match[1]), fmt.Sprintf("%.2f×", ratio), target)
		}
	}
	return allMet
}

// metricsOf reads pairs of a number and its unit.
func metricsOf(text string) map[string]float64 {
	metrics := map[string]float64{}
	for fields := strings.Fields(text); len(fields) >= 2; fields = fields[2:] {
		metrics[fields[1]], _ = strconv.ParseFloat(fields[0], 64)
	}
	return metrics
}

func judge(ratio float64, metrics map[string]float64) (target string, met bool) {
	if limit, ok := metrics["at-most"]; ok {
		return fmt.Sprintf("≤ %g×", limit), ratio <= limit
	}
	if limit, ok := metrics["guard"]; ok {
		return fmt.Sprintf("guard ≤ %g×", limit), ratio <= limit
	}
	if least, ok := metrics["at-least"]; ok {
		return fmt.Sprintf("≥ %g×", least), ratio >= least
	}
	return "", true
}

// title turns "RowLoop/two_components" into "row loop: two components".
func title(name string) string {
	benchmark, cases, _ := strings.Cut(name, "/")
	words := strings.ToLower(wordStart.ReplaceAllString(benchmark, " $0"))
	return strings.Trim(words+": "+strings.NewReplacer("_", " ", "/", ", ").Replace(cases), ": ")
}
