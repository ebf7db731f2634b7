#!/usr/bin/env bash
# With the driver, two edits of one line merge.
git config user.name Test
git config user.email test@example.invalid
git add old.xml .gitattributes
git commit --quiet --message Base
git checkout --quiet -b longer
sed -i 's/seconds="2"/seconds="5"/' old.xml
git commit --quiet --all --message Longer
git checkout --quiet -
sed -i 's/_id="nap"/& _label="Nap"/' old.xml
git commit --quiet --all --message Label
git merge --quiet --no-edit longer
grep '_label="Nap"' old.xml | grep 'seconds="5"'
