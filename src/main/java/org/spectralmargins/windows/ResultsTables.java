package org.spectralmargins.windows;

import ij.measure.ResultsTable;
import java.util.List;
import org.spectralmargins.io.Table;

/** Our tables as ImageJ's. */
public final class ResultsTables {
  private ResultsTables() {}

  public static ResultsTable of(Table table) {
    ResultsTable results = new ResultsTable();
    results.setNaNEmptyCells(true);
    append(table, results);
    return results;
  }

  public static void append(Table table, ResultsTable target) {
    for (List<Object> row : table.rows()) {
      target.incrementCounter();
      for (int column = 0; column < row.size(); column++) {
        String name = table.columns().get(column);
        if (row.get(column) instanceof Number number) {
          target.addValue(name, number.doubleValue());
          if (number.doubleValue() != 0 && Math.abs(number.doubleValue()) < 1) {
            // ImageJ's three places would round a focus in square millimetres down to nothing.
            target.setDecimalPlaces(target.getColumnIndex(name), 6);
          }
        } else {
          target.addValue(name, row.get(column).toString());
        }
      }
    }
  }
}
