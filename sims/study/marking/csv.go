package marking

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

// WriteCSV writes a row for each answer, with a column of 1 and 0 for each test.
func WriteCSV(w io.Writer, paper *Paper, marks []Mark) error {
	tests := english.Words(paper.Tests.Tests, func(t estest.Test) string { return userfile.Cell(t.Name) })
	rows := [][]string{append([]string{"answer", "passed", "total"}, tests...)}
	for _, mark := range marks {
		row := []string{userfile.Cell(mark.Answer), strconv.Itoa(mark.Passed), strconv.Itoa(mark.Total)}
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
