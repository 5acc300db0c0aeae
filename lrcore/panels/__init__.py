"""The parts that figures are made of. Each draws on the axes that it is given."""
