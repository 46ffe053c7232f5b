package xlsx

import "testing"

func TestCopyingAFormulaMovesOnlyItsReferences(t *testing.T) {
	for formula, want := range map[string]string{
		`A1+$A1+A$1+$A$1`:                  `B3+$A3+B$1+$A$1`,
		`SUM( a1:B2 , C:C, 4:$5 )`:         `SUM( B3:C4 , D:D, 6:$5 )`,
		`"A1 ""B2"""&LOG10(A1)&1E5&1.5`:    `"A1 ""B2"""&LOG10(B3)&1E5&1.5`,
		`'Ann''s A1'!A1+Q1!A1+Тесты!A1:A2`: `'Ann''s A1'!B3+Q1!B3+Тесты!B3:B4`,
		`T[[#This Row],[A1]]+Tab1[B2]`:     `T[[#This Row],[A1]]+Tab1[B2]`,
		`A1:INDEX(B:B,2)+Rate_A1+ABCD1`:    `B3:INDEX(C:C,2)+Rate_A1+ABCD1`,
		`[1]Old!A1+Jan:Mar!A1+#REF!+A1#`:   `[1]Old!B3+Jan:Mar!B3+#REF!+B3#`,
		`XFD1`:                             `#REF!`,
	} {
		if got := copied(formula, Cell{1, 1}, Cell{3, 2}); got != want {
			t.Errorf("%s: got %s, want %s", formula, got, want)
		}
	}
}

func FuzzFormula(f *testing.F) {
	f.Add(`IF('A b'!$A$1:B2="x",T[[#All],[a'#]],SUM(1:2))`)
	f.Fuzz(func(t *testing.T, formula string) {
		same := rewriter{reference: func(r reference) reference { return r },
			column: func(_, column string) string { return column }}
		if got := same.rewrite(formula); got != formula {
			t.Errorf("%q became %q", formula, got)
		}
		copied(formula, Cell{5, 5}, Cell{1, 9})
	})
}
