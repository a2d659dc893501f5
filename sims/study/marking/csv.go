package marking

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

// WriteCSV writes a row for each answer, with a column of 1 and 0 for each test.
func WriteCSV(w io.Writer, paper *Paper, marks []Mark) error {
	tests := english.Words(paper.Tests.Tests, func(t estest.Test) string { return cell(t.Name) })
	rows := [][]string{append([]string{"answer", "passed", "total"}, tests...)}
	for _, mark := range marks {
		row := []string{cell(mark.Answer), strconv.Itoa(mark.Passed), strconv.Itoa(mark.Total)}
		for _, verdict := range mark.Tests {
			point := "0"
			if verdict.Passed {
				point = "1"
			}
			row = append(row, point)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// cell keeps a spreadsheet from taking text for a formula, by the apostrophe that marks text there.
// Some split a row at semicolons too, so what follows one is guarded in the same way.
func cell(words string) string {
	parts := strings.Split(english.Safe(words), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimSpace(part), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
