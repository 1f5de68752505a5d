<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes one zip for each platform whose TensorFlow natives the build has fetched. -->
<project name="zips" default="zips" basedir="../.." xmlns:if="ant:if">
  <macrodef name="bundle">
    <attribute name="platform"/>
    <sequential>
      <local name="wanted"/>
      <available property="wanted"
                 file="target/lib/spectral-margins/engine/tensorflow-core-native-${tensorflow.version}-@{platform}.jar"/>
      <!-- Jars are compressed already. -->
      <zip if:set="wanted" compress="false" destfile="target/spectral-margins-${project.version}-@{platform}.zip">
        <zipfileset file="target/Spectral_Margins.jar" prefix="plugins"/>
        <zipfileset dir="target/lib/spectral-margins/base" prefix="lib/spectral-margins/base"/>
        <zipfileset dir="target/lib/spectral-margins/engine" prefix="lib/spectral-margins/engine">
          <or>
            <not><filename name="tensorflow-core-native-${tensorflow.version}-*.jar"/></not>
            <filename name="*-@{platform}.jar"/>
          </or>
        </zipfileset>
        <zipfileset dir="." prefix="lib/spectral-margins"
                    includes="README.md CHANGELOG.md LICENSE docs/** macros/** test-images/** scripts/*.groovy"
                    excludes="**/results/**"/>
        <zipfileset file="scripts/margins" filemode="755"/>
        <zipfileset file="scripts/margins.cmd"/>
      </zip>
    </sequential>
  </macrodef>

  <target name="zips">
    <delete><fileset dir="target" includes="spectral-margins-*.zip"/></delete>
    <bundle platform="linux-x86_64"/>
    <bundle platform="linux-x86_64-gpu"/>
    <bundle platform="linux-arm64"/>
    <bundle platform="macosx-arm64"/>
    <bundle platform="windows-x86_64"/>
  </target>
</project>
