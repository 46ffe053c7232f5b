package cli

import (
	"pairlab/engine"
	"pairlab/engine/balance"
	"pairlab/model"
	"pairlab/model/suite"
)

// auditReport is all that audit finds, in the shape of its JSON.
type auditReport struct {
	Suite         string `json:"suite"`
	ModelInferred bool   `json:"model_inferred"`
	Complete      bool   `json:"complete"`
	// TooManyRows says that the suite is over --max-rows.
	TooManyRows bool  `json:"too_many_rows,omitempty"`
	Rows        int   `json:"rows"`
	Strength    int   `json:"strength"`
	Covered     int64 `json:"covered"`
	Missing     int64 `json:"missing"`
	Impossible  int64 `json:"impossible"`
	Reachable   int64 `json:"reachable"`
	InvalidRows int   `json:"invalid_rows"`
	PartialRows int   `json:"partial_rows"`
	// CoveredByWholeRows leaves out what only the partial rows cover.
	CoveredByWholeRows int64 `json:"covered_by_whole_rows"`

	Bound   rowBound        `json:"bound"`
	Minimum bool            `json:"minimum"`
	Balance balance.Measure `json:"balance"`
	Next    *nextStrength   `json:"next_strength"`

	Invalid       []invalidRow `json:"invalid"`
	Partial       []string     `json:"partial"`
	Redundant     []string     `json:"redundant"`
	MissingTuples []namedTuple `json:"missing_tuples"`
	// MissingApart has the first of them with their parts, above strength 2.
	MissingApart     []partedTuple     `json:"missing_apart,omitempty"`
	ImpossibleTuples []impossibleTuple `json:"impossible_tuples"`
	CoveredTuples    []heldTuple       `json:"covered_tuples"`
	ByRow            []rowShare        `json:"by_row"`
	// Results is nil where the suite has no column for them.
	Results *suite.Progress `json:"results,omitempty"`
	// Matrix is nil unless the suite is a workflow's.
	Matrix *smallerMatrix `json:"matrix,omitempty"`

	summary engine.Summary
	maxRows int
	// filling is the command that closes the gaps.
	filling string
}

type invalidRow struct {
	ID     string       `json:"id"`
	Line   int          `json:"line"`
	Cause  engine.Cause `json:"cause"`
	Rules  []citedRule  `json:"rules"`
	Reason string       `json:"reason"`
}

// heldTuple is a tuple, how many rows hold it, and the first of them.
type heldTuple struct {
	Values namedTuple `json:"values"`
	Count  int        `json:"count"`
	Rows   []string   `json:"rows"`
}

// rowShare is what is lost without a row.
type rowShare struct {
	ID       string       `json:"id"`
	OnlyHere int64        `json:"only_here"`
	Tuples   []namedTuple `json:"tuples,omitempty"`
}

// nextStrength is the coverage one strength up: counted, or else estimated.
type nextStrength struct {
	Strength model.Strength `json:"strength"`
	Share    float64        `json:"share"`
	// Margin is 0 unless Estimated.
	Estimated bool    `json:"estimated"`
	Margin    float64 `json:"margin"`
	*nextCounts
}

type nextCounts struct {
	Covered       int64         `json:"covered"`
	Missing       int64         `json:"missing"`
	Impossible    int64         `json:"impossible"`
	MissingTuples []partedTuple `json:"missing_tuples"`
}

// partedTuple is a missing tuple, with the rows in which its parts appear apart.
type partedTuple struct {
	Values namedTuple  `json:"values"`
	Parts  []heldTuple `json:"parts"`
}
