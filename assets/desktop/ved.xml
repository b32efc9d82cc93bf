<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ved">
    <comment>ved document</comment>
    <sub-class-of type="application/json"/>
    <icon name="ved"/>
    <glob pattern="*.ved"/>
  </mime-type>
  <mime-type type="model/x-v10">
    <comment>VED object</comment>
    <icon name="ved"/>
    <glob pattern="*.v10"/>
  </mime-type>
</mime-info>
