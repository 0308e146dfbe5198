"""The same adjusted gaps by pandas and statsmodels: python3 adjusted.py FILE CONTROL..."""
import json
import sys

import pandas as pd
import statsmodels.api as sm

file, *controls = sys.argv[1:]
data = pd.read_csv(file)
# Dummies by pandas, since formulas take several times as long.
groups = pd.get_dummies(data.race, dtype=float).drop(columns="White")
design = sm.add_constant(pd.get_dummies(data[controls], drop_first=True, dtype=float).join(groups))

decisions = sm.Logit(data.approved, design).fit(disp=0)
own = design[design.Black == 1]
gap = decisions.predict(own).mean() - decisions.predict(own.assign(Black=0.0)).mean()

priced = data.apr.notna()
prices = sm.OLS(data.apr[priced], design[priced]).fit(cov_type="HC1")
print(json.dumps([gap, prices.params.Black, *prices.conf_int().loc["Black"]]))
